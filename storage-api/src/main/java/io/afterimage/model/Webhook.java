package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** Where a failed run of a chain is posted. No message ever shows the address. */
public sealed interface Webhook {

  /** An address that stands in the model, for all who may read that. */
  record Url(String url) implements Webhook {
    private static final int MAX_CHARACTERS = 2_000;

    /** Refuses what is no web address. */
    public Url {
      if (url.length() > MAX_CHARACTERS || parse(url).isEmpty()) {
        throw new ModelException(
            "a webhook is an http:// or https:// address of at most "
                + MAX_CHARACTERS
                + " characters, with no user or password. For a secret one, say {env: VARIABLE}");
      }
    }

    /** The address, if it can be posted to. */
    public static Optional<URI> parse(String url) {
      try {
        return Optional.of(new URI(url))
            .filter(uri -> "http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))
            .filter(uri -> uri.getHost() != null && uri.getUserInfo() == null)
            .filter(uri -> uri.getPort() <= 0xFFFF);
      } catch (URISyntaxException malformed) {
        return Optional.empty();
      }
    }

    @Override
    public String toString() {
      return "an address";
    }
  }

  /** An address that is read from the environment when it is needed, and never stored. */
  record FromEnvironment(String variable) implements Webhook {
    /** Refuses what cannot name a variable, without showing it: it may be the secret itself. */
    public FromEnvironment {
      if (!variable.matches("[A-Za-z_][A-Za-z0-9_]{0,199}")) {
        throw new ModelException(
            "env takes the name of an environment variable, such as NIGHTLY_WEBHOOK");
      }
    }

    @Override
    public String toString() {
      return "$" + variable;
    }
  }
}
