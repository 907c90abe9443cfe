package io.afterimage.store;

import io.afterimage.model.FieldType;

/** A column of a result. Unlike a field's, its name can be any text. */
public record ResultColumn(String name, FieldType type) {}
