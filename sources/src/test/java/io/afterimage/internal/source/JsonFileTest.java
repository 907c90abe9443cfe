package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.file;
import static io.afterimage.internal.source.Samples.inferred;
import static io.afterimage.internal.source.Samples.records;
import static io.afterimage.internal.source.Samples.refusal;
import static io.afterimage.internal.source.Samples.store;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.internal.record.RecordFile;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFileTest {
  private static final StoreDefinition BILLS =
      store("key id bigint", "plain customer_name text", "figure amount decimal(31,3)");

  @TempDir Path dir;

  private FileInput json(String text) {
    return file(dir, "in.json", text.replace('\'', '"'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'id':1,'customer_name':'Zoë','amount':1.5},{'id':2}]",
        "\ufeff[\r\n {'amount':15e-1,'ID':1.0,'customerName':'Zo\\u00eb'},\r\n {'id':2,'amount':null}]",
        "[{'id':'1','customer':{'name':'Zoë'},'amount':'1,50'},{'id':2,'customer':null}]",
        "{'id':1,'customer_name':'Zoë','amount':1.5}\n\n{'id':2,'amount':''}",
        "{'id':77,'links':[{'href':'x'}],'page':{'data':[{'id':1,'customer_name':'Zoë','amount':1.5},{'id':2}]},'tags':[1]}"
      })
  void theSameRecordsReadAlikeInAnyShape(String text) {
    assertThat(records(json(text), BILLS)).containsExactly("[1, Zoë, 1.500]", "[2, null, null]");
  }

  @Test
  void numbersAreExactAndNeverAmbiguous() {
    FileInput input =
        json(
            "[{'id':9007199254740993,'amount':1234567890123456789012345.678},{'id':2,'amount':1.234},{'id':3,'amount':'0,5'},{'id':4,'amount':'1.234'}]");

    assertThat(records(input, BILLS))
        .containsExactly(
            "[9007199254740993, null, 1234567890123456789012345.678]",
            "[2, null, 1.234]",
            "[3, null, 0.500]",
            "[4, null, 1234.000]");
  }

  @Test
  void anArrayInARecordIsKeptAsItsText() {
    assertThat(records(json("[{'id':1,'customer_name':[ 1.10, {'a':'b'} ],'amount':2}]"), BILLS))
        .containsExactly("[1, [1.10,{\"a\":\"b\"}], 2.000]");
  }

  @Test
  void anObjectThatIsNullInEveryRecordEmptiesTheFieldsOfItsMembers() {
    for (String none : List.of("null", "{}")) {
      RecordFile file = Samples.open(json("[{'id':1,'customer':" + none + "}]"), BILLS);

      assertThat(file.sent())
          .extracting(FieldDefinition::name)
          .containsExactly("id", "customer_name");
      file.readLeniently(
          record -> assertThat(record.cells()).containsEntry("customer_name", ""), bytes -> {});
    }
    assertThat(refusal(json("[{'id':1,'customer':'Ada'}]"), BILLS)).contains("matches no field");
    assertThat(refusal(json("[{'id':1,'custom':null}]"), BILLS)).contains("matches no field");
  }

  @Test
  void ignoringAnObjectIgnoresItsMembers() {
    FileInput input = json("[{'id':1,'meta':{'a':1,'b':{'c':[2]}},'recordmode':'D'}]");

    assertThat(records(input.ignoring("meta"), BILLS)).containsExactly("D[1, null, null]");
  }

  @Test
  void twoArraysThatBothFitNeedThePath() {
    FileInput input = json("{'data':{'new':[{'id':1,'amount':1}],'gone':[{'id':2}]}}");

    assertThat(refusal(input, BILLS)).contains("'data/new', 'data/gone'", "--records");
    for (String path : List.of("gone", "data/gone", "$.data.gone")) {
      assertThat(records(input.records(path), BILLS)).containsExactly("[2, null, null]");
    }
    assertThat(refusal(input.records("data/old"), BILLS)).contains("nothing at");
    assertThat(refusal(input.records("old"), BILLS)).contains("nothing at 'old'", "'data/new'");
  }

  @Test
  void eachLineMayHoldAPageOfRecords() {
    FileInput input = file(dir, "in.ndjson", "{\"data\":[{\"id\":1}]}\n{\"data\":[{\"id\":2}]}\n");

    assertThat(records(input.records("data"), BILLS)).hasSize(2);
  }

  @Test
  void aFileMayHoldOneRecordOrNone() {
    assertThat(records(json("{'id':1}"), BILLS)).containsExactly("[1, null, null]");
    assertThat(records(json("[]"), BILLS)).isEmpty();
    assertThat(records(json("{'count':0,'data':[]}"), BILLS)).isEmpty();
    assertThat(records(file(dir, "in.jsonl", ""), BILLS)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [~{'id':1},~{'id':2,'amount':'x'}~]   | line 3, field amount: 'x' is not a number
          [{'id':1},{'id':2,'amount':1e9999}]   | record 2, field amount: 1E+9999 is too large
          [{'id':1,'amount':1e99999999999}]     | is not a finite number
          [~{'id':1},~{'id':2,'colour':'red'}]  | line 3: the column 'colour' matches no field
          [{'id':1,'amount':1,'amount':2}]      | field amount: the record has more than one value
          [{'id':1},~{'id':2                    | line 2: the JSON ends too early
          [{'id':1},]                           | line 1: this is not valid JSON at column 12
          [{'id':1,'amount':NaN}]               | Non-standard token 'NaN'.
          [{'id':1,'customer_name':'\\ud800'}]  | half of a surrogate pair
          [{'id':1},{}]                         | the key is empty
          [{'id':1},7]                          | where a record is expected
          [['id'],[1]]                          | where a record is expected
          {'errors':[],'data':{'id':1}}         | each of 'errors', 'data'
          {'error':'denied'}                    | the column 'error' matches no field
          ``                                    | the file is empty
          """)
  void aFaultIsRefusedWithItsPlaceAndCause(String text, String cause) {
    assertThat(refusal(json(text.replace('~', '\n')), BILLS)).startsWith("in.json").contains(cause);
  }

  @Test
  void badBytesAreRefusedAndAnEncodingCanBeNamed() {
    FileInput input =
        file(
            dir,
            "in.json",
            "[{\"id\":1,\"customer_name\":\"Zoë\"}]".getBytes(StandardCharsets.ISO_8859_1));

    assertThat(refusal(input, BILLS))
        .contains("field customer_name: 'Zo?' holds bytes that are not UTF-8");
    assertThat(records(input.encoding(StandardCharsets.ISO_8859_1), BILLS))
        .containsExactly("[1, Zoë, null]");
  }

  @Test
  void inputPastALimitIsRefused() {
    assertThat(refusal(json("{'a':".repeat(5_000)), BILLS)).contains("100 levels");
    assertThat(refusal(json("[{'id':1,'customer_name':'" + "x".repeat(300_000) + "'}]"), BILLS))
        .contains("the limit");
    assertThat(refusal(json("[{'id':1,'customer_name':[" + "1,".repeat(50_000) + "1]}]"), BILLS))
        .contains("more than 32000 characters");
  }

  @Test
  void aModelHasTheKeysOfAllRecords() {
    FileInput input =
        json(
            "{'items':[{'id':1,'rate':1.234,'to':{'zip':'01067'}},{'id':2,'ok':true,'due':'2024-01-31'}]}");

    assertThat(inferred(input, "id"))
        .containsExactly(
            "id bigint", "to_zip text", "ok boolean", "due date", "rate decimal(18,3)");
  }
}
