import java.io.IOException;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The benchmark's query in Spark SQL: {@code SparkSql FILE [stated]}. */
public final class SparkSql {
  private SparkSql() {}

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      DataFrameReader reader = spark.read();
      if (arguments.length > 1) {
        // A stated schema spares the pass that infers one.
        reader.schema("country STRING, latency_ms BIGINT");
      }
      reader.json(arguments[0]).createOrReplaceTempView("events");
      String query =
          "SELECT country, count(*), sum(latency_ms) FROM events"
              + " WHERE latency_ms > 100 GROUP BY country";
      for (Row row : spark.sql(query).collectAsList()) {
        System.out.println(row.mkString(","));
      }
    }
  }
}
