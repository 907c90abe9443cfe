package io.afterimage.model;

import java.time.Instant;

/** One applied version of the warehouse's model. Numbers start at 1. */
public record ModelVersion(int number, Instant applied, String summary) {}
