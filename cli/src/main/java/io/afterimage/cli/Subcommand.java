package io.afterimage.cli;

/** One thing that the command line does. Its arguments are its annotated fields. */
interface Subcommand {
  /** Returns when done, and throws otherwise. */
  void run(Context context);
}
