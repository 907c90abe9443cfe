package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may open a warehouse, and when. */
class OpeningTest {
  private static final WarehouseOptions IMPATIENT =
      WarehouseOptions.defaults().lockWait(Duration.ofMillis(50));

  @TempDir Path scratch;

  /** Holds a warehouse until its parent says so. */
  static final class Holder {
    public static void main(String[] arguments) throws IOException {
      try (Warehouse warehouse = Warehouse.open(Path.of(arguments[0]))) {
        Child.report(warehouse.engine());
        Child.awaitParent();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "derby"})
  void aSecondHolderWaitsAndThenNamesTheFirst(String engine) throws Exception {
    Site site = Site.made(engine, scratch.resolve("warehouse"));
    CompletableFuture<Warehouse> patient;
    try (Child holder = new Child(scratch, Holder.class, site.folder())) {
      assertThat(holder.next()).isEqualTo(engine);
      assertThatThrownBy(() -> Warehouse.open(site.folder(), IMPATIENT))
          .isInstanceOf(BusyException.class)
          .hasMessageContaining("held by process " + holder.pid() + ",");
      patient = CompletableFuture.supplyAsync(site::open);
      holder.proceed();
      try (Warehouse warehouse = patient.join()) {
        assertThatThrownBy(() -> Warehouse.open(site.folder(), IMPATIENT))
            .isInstanceOf(BusyException.class)
            .hasMessageContaining("this very process (" + ProcessHandle.current().pid() + ")");
        assertThat(warehouse.stores()).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a;b", "why?"})
  void aFolderWhoseNameAnEngineWouldMisreadIsRefused(String name) {
    assertThatThrownBy(() -> Warehouse.open(scratch.resolve(name)))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("Choose another folder");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void manyMayMakeOneWarehouseOnAServerAtOnce() throws Exception {
    Site site = Site.at("postgresql", scratch);
    List<CompletableFuture<Void>> makers =
        Stream.generate(
                () ->
                    CompletableFuture.runAsync(
                        () -> Warehouse.open(site.url()).close(), task -> new Thread(task).start()))
            .limit(4)
            .toList();
    makers.forEach(CompletableFuture::join);
    try (Site.Direct direct = site.direct()) {
      assertThat(direct.column("select version from afterimage_format")).containsExactly("1");
    }
  }

  @ParameterizedTest
  @MethodSource("io.afterimage.reliability.Site#engines")
  void aNewerFormatIsRefusedByNameAndLeftUntouched(String engine) throws Exception {
    Site site = Site.made(engine, scratch);
    Path description = scratch.resolve("warehouse.properties");
    String current = Files.readString(description);
    Files.writeString(description, current.replace("format=1", "format=77"));
    Map<Path, ByteBuffer> files = files();
    assertRefused(site, 77);
    assertThat(files()).isEqualTo(files);

    Files.writeString(description, current);
    List<String> tables;
    try (Site.Direct direct = site.direct()) {
      direct.update("insert into afterimage_format values (78)");
      direct.update("insert into afterimage_open_load values (5, 6)");
      tables = direct.tables();
    }
    files = files();
    assertRefused(site, 78);
    // Derby writes to its own files whenever it starts, which it must to show a table.
    if (!engine.equals("derby")) {
      assertThat(files()).isEqualTo(files);
    }
    try (Site.Direct direct = site.direct()) {
      assertThat(direct.tables()).isEqualTo(tables);
      assertThat(direct.column("select id from afterimage_open_load")).containsExactly("5");
    }
  }

  private static void assertRefused(Site site, int version) {
    assertThatThrownBy(site::open)
        .isInstanceOfSatisfying(
            RefusedException.class,
            refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.NEWER_FORMAT))
        .hasMessageContaining(site.folder() + " has format version " + version);
  }

  private Map<Path, ByteBuffer> files() throws IOException {
    Map<Path, ByteBuffer> contents = new TreeMap<>();
    try (Stream<Path> tree = Files.walk(scratch)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        contents.put(file, ByteBuffer.wrap(Files.readAllBytes(file)));
      }
    }
    return contents;
  }
}
