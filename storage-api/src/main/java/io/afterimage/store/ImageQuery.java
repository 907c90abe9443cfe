package io.afterimage.store;

/**
 * A read of images. Immutable: each step returns a new query. The id of a load stands for its
 * activation.
 */
public interface ImageQuery extends Selection<Image> {

  /** From this request on. */
  ImageQuery from(long request);

  /** Up to and including this request. */
  ImageQuery to(long request);

  /** One request alone. */
  default ImageQuery of(long request) {
    return from(request).to(request);
  }

  /** Each key's net change over the requests, in key order, under the last request's id. */
  ImageQuery net();

  /** Only images that meet a SQL condition, which sees figures as they were stored. */
  ImageQuery where(String condition);

  /** At most so many images. */
  ImageQuery limit(long images);
}
