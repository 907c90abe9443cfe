package io.afterimage.server;

import io.afterimage.Warehouse;
import io.afterimage.chain.ChainRun;
import io.afterimage.chain.ChainStatus;
import io.afterimage.model.Names;
import io.afterimage.store.Monitor.Activity;
import io.afterimage.store.Monitor.Backlog;
import io.afterimage.store.Request;
import io.javalin.http.Context;
import io.javalin.router.Endpoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** Prometheus metrics: what this server has done, and where the warehouse stands at the scrape. */
final class Metrics {
  private static final String PREFIX = "afterimage_";

  private final Warehouse warehouse;
  private final PrometheusRegistry served = new PrometheusRegistry();
  private final Histogram requests =
      Histogram.builder()
          .name(PREFIX + "http_request_seconds")
          .help("Time to answer a request")
          .labelNames("route", "status")
          .classicOnly()
          .withoutExemplars()
          .register(served);
  private final Counter posts = counter("realtime_posts_total", "Real-time posts committed");
  private final Counter commits = counter("realtime_commits_total", "Loads that they shared");

  Metrics(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  /** Labels name the route and never the path, so that callers cannot make up new series. */
  void answered(Context request, float milliseconds) {
    Endpoint route = request.endpoints().lastHttpEndpoint();
    requests
        .labelValues(
            route == null ? "none" : route.method + " " + route.path,
            Integer.toString(request.statusCode()))
        .observe(milliseconds / 1e3);
  }

  void committed(int sharingPosts) {
    posts.inc(sharingPosts);
    commits.inc();
  }

  void scrape(Call call) throws IOException {
    PrometheusRegistry now = new PrometheusRegistry();
    Runtime java = Runtime.getRuntime();
    gauge(now, "heap_used_bytes", "Java heap in use").set(java.totalMemory() - java.freeMemory());
    gauge(now, "heap_max_bytes", "Java heap allowed").set(java.maxMemory());
    objects(now);
    chains(now);
    MetricSnapshots.Builder all = MetricSnapshots.builder();
    served.scrape().forEach(all::metricSnapshot);
    now.scrape().forEach(all::metricSnapshot);
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, all.build());
    call.request().contentType(PrometheusTextFormatWriter.CONTENT_TYPE).result(text.toByteArray());
  }

  private void objects(PrometheusRegistry now) {
    String[] labels = {"object", "taker", "name"};
    Gauge changed =
        gauge(now, "last_request_timestamp_seconds", "An object's last commit", "object");
    Gauge records = gauge(now, "backlog_records", "Records that have yet to be taken", labels);
    Gauge age = gauge(now, "backlog_age_seconds", "How long the oldest has waited", labels);
    for (Activity activity : warehouse.monitor().objects()) {
      Request last = activity.last();
      if (last != null) {
        changed.labelValues(activity.object()).set(last.committed().getEpochSecond());
      }
      for (Backlog backlog : activity.backlogs()) {
        String[] values = {activity.object(), Names.fold(backlog.taker().name()), backlog.name()};
        records.labelValues(values).set(backlog.records());
        age.labelValues(values).set(Duration.between(backlog.since(), Instant.now()).toSeconds());
      }
    }
  }

  private void chains(PrometheusRegistry now) {
    Gauge state =
        gauge(now, "chain_state", "1 for the state of a chain's last run", "chain", "state");
    Gauge started = gauge(now, "chain_start_timestamp_seconds", "When that run began", "chain");
    for (ChainStatus chain : warehouse.chains().status()) {
      ChainRun last = chain.lastRun();
      if (last != null) {
        for (ChainRun.State each : ChainRun.State.values()) {
          state.labelValues(last.chain(), each.toString()).set(each == last.state() ? 1 : 0);
        }
        started.labelValues(last.chain()).set(last.started().getEpochSecond());
      }
    }
  }

  private Counter counter(String name, String help) {
    return Counter.builder().name(PREFIX + name).help(help).withoutExemplars().register(served);
  }

  private static Gauge gauge(
      PrometheusRegistry registry, String name, String help, String... labels) {
    return Gauge.builder().name(PREFIX + name).help(help).labelNames(labels).register(registry);
  }
}
