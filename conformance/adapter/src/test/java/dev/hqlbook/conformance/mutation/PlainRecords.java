package dev.hqlbook.conformance.mutation;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.RecordComponentVisitor;

/**
 * Takes the annotations off the components of a record that is being redefined. With a {@code
 * Nullable} component, Java 17 leaves the class unable to find its own fields.
 */
final class PlainRecords implements ClassFileTransformer {
  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] code) {
    if (redefined == null || !redefined.isRecord()) {
      return null;
    }
    ClassWriter plain = new ClassWriter(0);
    ClassVisitor stripping =
        new ClassVisitor(Opcodes.ASM9, plain) {
          @Override
          public RecordComponentVisitor visitRecordComponent(
              String component, String descriptor, String signature) {
            super.visitRecordComponent(component, descriptor, signature).visitEnd();
            return null;
          }
        };
    new ClassReader(code).accept(stripping, 0);
    return plain.toByteArray();
  }
}
