package io.afterimage.benchmarks.harness;

/** A program that runs steps, with its class path and the options of its JVM. */
public enum Contender {
  AFTERIMAGE("Afterimage", "Library", "afterimage", "-Xmx512m"),
  PAIMON("Paimon", "PaimonPeer", "paimon", "-XX:+UseParallelGC -Xms4g"),
  SCRIPT("Script", "ScriptPeer", "duckdb", "-XX:+UseParallelGC"),
  FLOOR("Floor", "FloorPeer", "duckdb", "-XX:+UseParallelGC"),
  DRIVER("DuckDB's driver", "DriverPeer", "duckdb", "-XX:+UseParallelGC"),
  MOVER("Afterimage", "Mover", "afterimage", "-Xmx512m"),
  COPY("JDBC", "CopyPeer", "afterimage", "-XX:+UseParallelGC");

  private final String title;
  final String mainClass;
  final String classPathFile;
  final String javaOptions;

  Contender(String title, String mainClass, String classPath, String javaOptions) {
    this.title = title;
    this.mainClass = "io.afterimage.benchmarks.contender." + mainClass;
    this.classPathFile = classPath + ".classpath";
    this.javaOptions = javaOptions;
  }

  /** What the report calls it. */
  public String title() {
    return title;
  }
}
