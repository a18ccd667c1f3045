package dev.hqlbook.format.parquet;

import dev.hqlbook.format.Encoded;
import java.util.Arrays;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;

/**
 * Records the calls that write some rows, for a writer to replay. Rows can so be checked and
 * converted on any thread, and wait for their turn as a few arrays, which a collector need not
 * trace.
 */
final class RowTape extends RecordConsumer implements Encoded {
  private static final byte START_MESSAGE = 0;
  private static final byte END_MESSAGE = 1;
  private static final byte START_FIELD = 2;
  private static final byte END_FIELD = 3;
  private static final byte START_GROUP = 4;
  private static final byte END_GROUP = 5;
  private static final byte INTEGER = 6;
  private static final byte LONG = 7;
  private static final byte BOOLEAN = 8;
  private static final byte BINARY = 9;
  private static final byte FLOAT = 10;
  private static final byte DOUBLE = 11;

  final ParquetRowWriter writer;
  private byte[] ops = new byte[1 << 12];
  private long[] operands = new long[ops.length];
  private int size;
  private byte[] bytes = new byte[1 << 12];
  private int filled;

  private int nextOp;
  private int nextByte;

  RowTape(ParquetRowWriter writer) {
    this.writer = writer;
  }

  boolean hasRow() {
    return nextOp < size;
  }

  /** Makes the calls of the next row. The library finds a field by its index, not by its name. */
  void replayRow(RecordConsumer to) {
    byte op;
    do {
      op = ops[nextOp];
      long operand = operands[nextOp++];
      switch (op) {
        case START_MESSAGE -> to.startMessage();
        case END_MESSAGE -> to.endMessage();
        case START_FIELD -> to.startField("", (int) operand);
        case END_FIELD -> to.endField("", (int) operand);
        case START_GROUP -> to.startGroup();
        case END_GROUP -> to.endGroup();
        case INTEGER -> to.addInteger((int) operand);
        case LONG -> to.addLong(operand);
        case BOOLEAN -> to.addBoolean(operand != 0);
        case BINARY -> {
          to.addBinary(Binary.fromReusedByteArray(bytes, nextByte, (int) operand));
          nextByte += (int) operand;
        }
        case FLOAT -> to.addFloat(Float.intBitsToFloat((int) operand));
        default -> to.addDouble(Double.longBitsToDouble(operand));
      }
    } while (op != END_MESSAGE);
  }

  private void add(byte op, long operand) {
    if (size == ops.length) {
      ops = Arrays.copyOf(ops, 2 * size);
      operands = Arrays.copyOf(operands, 2 * size);
    }
    ops[size] = op;
    operands[size++] = operand;
  }

  @Override
  public void startMessage() {
    add(START_MESSAGE, 0);
  }

  @Override
  public void endMessage() {
    add(END_MESSAGE, 0);
    Encoded.requireRoom(9L * size + filled);
  }

  @Override
  public void startField(String name, int index) {
    add(START_FIELD, index);
  }

  @Override
  public void endField(String name, int index) {
    add(END_FIELD, index);
  }

  @Override
  public void startGroup() {
    add(START_GROUP, 0);
  }

  @Override
  public void endGroup() {
    add(END_GROUP, 0);
  }

  @Override
  public void addInteger(int value) {
    add(INTEGER, value);
  }

  @Override
  public void addLong(long value) {
    add(LONG, value);
  }

  @Override
  public void addBoolean(boolean value) {
    add(BOOLEAN, value ? 1 : 0);
  }

  @Override
  public void addBinary(Binary value) {
    add(BINARY, value.length());
    if (value.length() > bytes.length - filled) {
      Encoded.requireRoom((long) filled + value.length());
      bytes = Arrays.copyOf(bytes, 2 * (filled + value.length()));
    }
    System.arraycopy(value.getBytesUnsafe(), 0, bytes, filled, value.length());
    filled += value.length();
  }

  @Override
  public void addFloat(float value) {
    add(FLOAT, Float.floatToRawIntBits(value));
  }

  @Override
  public void addDouble(double value) {
    add(DOUBLE, Double.doubleToRawLongBits(value));
  }
}
