package dev.hqlbook.spark.wire;

import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Java serialization for trees of records that do not ask for it, such as a parsed program and the
 * options of a run. The language so needs to know nothing of it.
 */
public final class RecordTrees {
  private RecordTrees() {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Components(Class<?> type, Object[] values) implements Serializable {
    private Object readResolve() throws InvalidObjectException {
      Class<?>[] types =
          Arrays.stream(type.getRecordComponents())
              .map(RecordComponent::getType)
              .toArray(Class<?>[]::new);
      try {
        Constructor<?> canonical = type.getDeclaredConstructor(types);
        canonical.setAccessible(true);
        return canonical.newInstance(values);
      } catch (ReflectiveOperationException e) {
        throw new InvalidObjectException(type + ": " + e);
      }
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Literal(byte[] bytes) implements Serializable {
    private Object readResolve() {
      return new ValueReader(TypeTable.EMPTY).decode(bytes);
    }
  }

  public static byte[] encode(Record root) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new Replacing(bytes)) {
      out.writeObject(root);
    } catch (NotSerializableException e) {
      throw new GiveUp("the program holds a " + e.getMessage() + ", which cannot be sent");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static <T extends Record> T decode(byte[] bytes, Class<T> type) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("the driver and the workers run different jars", e);
    }
  }

  private static final class Replacing extends ObjectOutputStream {
    Replacing(OutputStream out) throws IOException {
      super(out);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object object) throws IOException {
      if (object instanceof Serializable) {
        return object;
      } else if (object instanceof Value value) {
        return new Literal(new ValueWriter(TypeTable.EMPTY, true).encode(value));
      } else if (object instanceof List<?> view) {
        return new ArrayList<>(view);
      }
      return object instanceof Record record ? componentsOf(record) : object;
    }

    private static Components componentsOf(Record record) throws IOException {
      RecordComponent[] components = record.getClass().getRecordComponents();
      Object[] values = new Object[components.length];
      try {
        for (int i = 0; i < values.length; i++) {
          Method accessor = components[i].getAccessor();
          accessor.setAccessible(true);
          values[i] = accessor.invoke(record);
        }
      } catch (ReflectiveOperationException e) {
        throw new IOException(e);
      }
      return new Components(record.getClass(), values);
    }
  }
}
