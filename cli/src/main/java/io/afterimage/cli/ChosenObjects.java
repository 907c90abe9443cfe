package io.afterimage.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The objects that a copy is to have; none means all. */
final class ChosenObjects {
  @Parameters(paramLabel = "OBJECT", description = "Only these, with all that they depend on.")
  List<String> names = new ArrayList<>();
}
