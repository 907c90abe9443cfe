package io.afterimage.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableRowsTest {

  @Test
  void longTextsDoNotPileUpWhileTheColumnsAreMeasured() throws IOException {
    StringWriter out = new StringWriter();
    TableRows table = new TableRows(out, List.of("letter"), false);
    for (int row = 0; row < 150; row++) {
      table.row(new Object[] {"x".repeat(30_000)});
    }
    assertThat(out.toString().lines().count()).isEqualTo(2 + 150);
  }
}
