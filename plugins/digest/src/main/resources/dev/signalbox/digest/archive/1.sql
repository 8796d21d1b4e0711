-- Version 1, for SQLite and PostgreSQL alike. A released file never changes: add the next one.
-- Times are milliseconds since the epoch, flags are 0 or 1, and names of kinds are in lower case.

CREATE TABLE signalbox_schema (
  version INTEGER PRIMARY KEY
);

-- Never changed and never pruned. With no severity, the verdict is not known.
CREATE TABLE signalbox_reports (
  id BIGINT PRIMARY KEY,
  type TEXT NOT NULL,
  source TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  period_start BIGINT NOT NULL,
  period_end BIGINT NOT NULL,
  alert_count INTEGER NOT NULL,
  critical INTEGER NOT NULL,
  template_fallback INTEGER NOT NULL,
  severity TEXT,
  healthy INTEGER NOT NULL,
  unresolved INTEGER NOT NULL,
  body TEXT NOT NULL
);
CREATE INDEX signalbox_reports_by_time ON signalbox_reports (created_at, id);
CREATE INDEX signalbox_reports_by_type ON signalbox_reports (type, created_at, id);
CREATE INDEX signalbox_reports_by_source ON signalbox_reports (source, created_at, id, type);
CREATE INDEX signalbox_reports_latest ON signalbox_reports (source, type, id);

-- Where each source's reports of one type stand. Every source that has a report has a row.
CREATE TABLE signalbox_periods (
  source TEXT NOT NULL,
  type TEXT NOT NULL,
  covered_until BIGINT,
  scheduled_at BIGINT,
  due_at BIGINT,
  skipped_at BIGINT,
  PRIMARY KEY (source, type)
);

-- The fingerprint is the SHA-256, in hex, of the labels sorted by name: each name and value as its
-- length in UTF-8 bytes, a colon, and those bytes. The labels are a JSON object, credentials masked.
CREATE TABLE signalbox_episodes (
  id BIGINT PRIMARY KEY,
  source TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  labels TEXT NOT NULL,
  summary TEXT NOT NULL,
  state TEXT NOT NULL,
  started_at BIGINT NOT NULL,
  ended_at BIGINT
);
CREATE UNIQUE INDEX signalbox_episodes_open ON signalbox_episodes (source, fingerprint) WHERE ended_at IS NULL;
CREATE INDEX signalbox_episodes_by_alert ON signalbox_episodes (source, fingerprint, ended_at);
CREATE INDEX signalbox_episodes_by_end ON signalbox_episodes (ended_at);

-- The latest unbroken run of whole readings of a source's alerts.
CREATE TABLE signalbox_watches (
  source TEXT PRIMARY KEY,
  started_at BIGINT NOT NULL,
  read_at BIGINT NOT NULL
);

-- The last attempt to reach each source. With no error, it was up.
CREATE TABLE signalbox_health (
  source TEXT PRIMARY KEY,
  type TEXT NOT NULL,
  error TEXT,
  collected_at BIGINT NOT NULL
);

CREATE TABLE signalbox_outages (
  id BIGINT PRIMARY KEY,
  source TEXT NOT NULL,
  error TEXT NOT NULL,
  started_at BIGINT NOT NULL,
  ended_at BIGINT
);
CREATE INDEX signalbox_outages_by_source ON signalbox_outages (source, ended_at);

-- Written with the report. A delivery is owed for as long as it has a due time.
CREATE TABLE signalbox_deliveries (
  report_id BIGINT NOT NULL REFERENCES signalbox_reports (id) ON DELETE CASCADE,
  channel TEXT NOT NULL,
  type TEXT NOT NULL,
  attempts INTEGER NOT NULL,
  due_at BIGINT,
  attempted_at BIGINT,
  error TEXT,
  reference TEXT,
  PRIMARY KEY (report_id, channel)
);
CREATE INDEX signalbox_deliveries_owed ON signalbox_deliveries (channel, report_id) WHERE due_at IS NOT NULL;

-- When each channel's rate rules next allow a message.
CREATE TABLE signalbox_channels (
  channel TEXT PRIMARY KEY,
  ready_at BIGINT NOT NULL
);

-- The source * stands for all.
CREATE TABLE signalbox_maintenance (
  id BIGINT PRIMARY KEY,
  source TEXT NOT NULL,
  reason TEXT NOT NULL,
  starts_at BIGINT NOT NULL,
  ends_at BIGINT NOT NULL
);
