package dev.signalbox.dist.incidents;

import java.util.List;

/**
 * One way of naming metrics and labels. A null name means that the fleet has no such metric.
 *
 * @param requests null where only the latency histogram counts requests
 * @param failures a counter of its own, where no status label shows them
 * @param unit the latency's values in a second
 */
record Dialect(
    String service,
    String pod,
    String requests,
    String status,
    String ok,
    String failed,
    String failures,
    String latency,
    double unit,
    String cpu,
    String memory,
    String up) {
  static final List<Dialect> ALL =
      List.of(
          new Dialect(
              "service",
              "pod",
              "http_requests_total",
              "code",
              "200",
              "500",
              null,
              "http_request_duration_seconds",
              1,
              "process_cpu_seconds_total",
              "process_resident_memory_bytes",
              "up"),
          new Dialect(
              "app",
              "instance",
              null,
              "status",
              "200",
              "503",
              null,
              "http_server_requests_seconds",
              1,
              "container_cpu_usage_seconds_total",
              "jvm_memory_used_bytes",
              "up"),
          new Dialect(
              "job",
              "instance",
              "grpc_server_handled_total",
              "grpc_code",
              "OK",
              "Unavailable",
              null,
              "grpc_server_handling_seconds",
              1,
              "process_cpu_seconds_total",
              "go_memstats_alloc_bytes",
              "up"),
          new Dialect(
              "service_name",
              "k8s_pod_name",
              null,
              "http_response_status_code",
              "200",
              "502",
              null,
              "http_server_duration_milliseconds",
              1000,
              "process_cpu_time_seconds_total",
              "process_memory_usage_bytes",
              null),
          // Counters that neither their names nor any metadata mark as such.
          new Dialect(
              "service",
              "host",
              "api_hits",
              null,
              null,
              null,
              "api_errors",
              "api_time_ms",
              1000,
              "cpuTicks",
              "rssKb",
              null));
}
