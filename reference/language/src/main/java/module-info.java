/**
 * HQL for a Java program. Start at {@link dev.hqlbook.Hql}; {@code book/start/embedding.md} is the
 * guide.
 */
module dev.hqlbook {
  requires com.fasterxml.jackson.core;
  requires com.fasterxml.jackson.dataformat.toml;
  requires com.github.luben.zstd_jni;
  requires com.google.common.jimfs;
  requires de.siegmar.fastcsv;
  requires org.apache.commons.codec;
  requires org.pcollections;
  requires org.snakeyaml.engine;
  requires re2j;
  requires transitive org.jspecify;

  exports dev.hqlbook;
  exports dev.hqlbook.host;
  exports dev.hqlbook.rolling;

  // What a format in an artifact of its own is built from.
  exports dev.hqlbook.diagnostic to
      dev.hqlbook.parquet,
      dev.hqlbook.xlsx;
  exports dev.hqlbook.format to
      dev.hqlbook.parquet,
      dev.hqlbook.xlsx;
  exports dev.hqlbook.format.bytes to
      dev.hqlbook.parquet,
      dev.hqlbook.xlsx;
  exports dev.hqlbook.format.compression to
      dev.hqlbook.parquet;
  exports dev.hqlbook.format.data to
      dev.hqlbook.parquet,
      dev.hqlbook.xlsx;
  exports dev.hqlbook.format.json to
      dev.hqlbook.parquet,
      dev.hqlbook.xlsx;
  exports dev.hqlbook.runtime to
      dev.hqlbook.parquet,
      dev.hqlbook.xlsx;
  exports dev.hqlbook.stream to
      dev.hqlbook.parquet,
      dev.hqlbook.xlsx;
  exports dev.hqlbook.types to
      dev.hqlbook.parquet;
  exports dev.hqlbook.value to
      dev.hqlbook.parquet,
      dev.hqlbook.xlsx;
  exports dev.hqlbook.value.storage to
      dev.hqlbook.parquet,
      dev.hqlbook.xlsx;
  exports dev.hqlbook.value.text to
      dev.hqlbook.parquet,
      dev.hqlbook.xlsx;

  uses dev.hqlbook.format.FormatProvider;
  uses dev.hqlbook.rolling.RollingHook;

  provides dev.hqlbook.rolling.RollingHook with
      dev.hqlbook.sink.ManifestHook,
      dev.hqlbook.sink.MoveHook;
}
