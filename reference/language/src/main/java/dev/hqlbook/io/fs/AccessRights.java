package dev.hqlbook.io.fs;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import dev.hqlbook.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Copies permissions, group and ACL to a replacement file, and never widens access. See {@code
 * book/io/writing.md}.
 */
public final class AccessRights {
  private static final List<Set<PosixFilePermission>> GROUP_AND_OTHERS =
      List.of(
          Set.of(GROUP_READ, OTHERS_READ),
          Set.of(GROUP_WRITE, OTHERS_WRITE),
          Set.of(GROUP_EXECUTE, OTHERS_EXECUTE));

  private AccessRights() {}

  /** Makes an empty file that nobody else can open before it has its rights. */
  public static void createPrivate(Path file) throws IOException {
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } else {
      Files.createFile(file);
    }
  }

  /**
   * Copies the group, ACL, permissions and, if the user may, owner. Where the group or the ACL
   * cannot be kept, the group and everyone else get only the rights that both had.
   */
  public static void copy(Host host, Path from, Path to) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (view == null) {
      AclFileAttributeView acl = Files.getFileAttributeView(to, AclFileAttributeView.class);
      if (acl != null) {
        acl.setAcl(Files.getFileAttributeView(from, AclFileAttributeView.class).getAcl());
      }
      return;
    }
    PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
    Set<PosixFilePermission> rights = new HashSet<>(old.permissions());
    if (!keepsGroup(view, old) || !host.copyAcl(from, to)) {
      for (Set<PosixFilePermission> pair : GROUP_AND_OTHERS) {
        if (!rights.containsAll(pair)) {
          rights.removeAll(pair);
        }
      }
    }
    view.setPermissions(rights);
    try {
      view.setOwner(old.owner());
    } catch (IOException notPermitted) {
      // Only the administrator may give a file away.
    }
  }

  private static boolean keepsGroup(PosixFileAttributeView view, PosixFileAttributes old) {
    try {
      if (!view.readAttributes().group().equals(old.group())) {
        view.setGroup(old.group());
      }
      return true;
    } catch (IOException notAMember) {
      return false;
    }
  }
}
