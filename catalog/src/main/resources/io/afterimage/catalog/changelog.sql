--liquibase formatted sql

-- One change set for each version of the stored format; its last statement records that version.
-- Liquibase notes a change set only after committing it, so the precondition covers a crash between.
-- Instants are milliseconds since 1970.

--changeset afterimage:1
--preconditions onFail:MARK_RAN
--precondition-sql-check expectedResult:0 select count(*) from afterimage_format where version >= 1
create sequence afterimage_request_id start with 1;
create sequence afterimage_position start with 1;

create table afterimage_model (
  version integer not null primary key,
  applied bigint not null,
  summary varchar(1000) not null
);

create table afterimage_object (
  id bigint not null primary key,
  purged_through bigint not null,
  first_load bigint not null,
  first_checksum varchar(200)
);

create table afterimage_definition (
  object_id bigint not null,
  since_version integer not null,
  until_version integer,
  name varchar(48) not null,
  store_type varchar(20) not null,
  sequence_field varchar(48),
  keep_loads boolean not null,
  semantic_key varchar(1000) not null,
  is_unique boolean not null,
  aggregates varchar(32000) not null,
  delta_kind varchar(20),
  characteristic varchar(48),
  aspect varchar(20),
  label varchar(200),
  primary key (object_id, since_version)
);

create table afterimage_field (
  object_id bigint not null,
  since_version integer not null,
  field_id integer not null,
  ordinal integer not null,
  name varchar(48) not null,
  field_role varchar(20) not null,
  field_type varchar(20) not null,
  update_rule varchar(20) not null,
  conversion_rule varchar(20) not null,
  unit varchar(48),
  stock varchar(48),
  label varchar(200),
  primary key (object_id, since_version, field_id)
);

create table afterimage_open_load (
  id bigint not null primary key,
  object_id bigint not null
);

create table afterimage_request (
  object_id bigint not null,
  id bigint not null,
  kind varchar(20) not null,
  state varchar(20) not null,
  commit_position bigint not null,
  place bigint not null,
  step_id bigint,
  activation_id bigint,
  target_id bigint,
  replaced_by bigint,
  transfer_id bigint,
  source_request bigint,
  fingerprint varchar(32000),
  records bigint not null,
  added bigint,
  changed bigint,
  deleted bigint,
  unchanged bigint,
  stale bigint,
  model_version integer not null,
  sent_fields varchar(16000),
  condition_text varchar(32000),
  allow_mass_delete boolean not null,
  kept boolean not null,
  load_id varchar(200),
  detail varchar(1000) not null,
  started bigint not null,
  committed_at bigint not null,
  primary key (object_id, id)
);

create table afterimage_file (
  object_id bigint not null,
  request_id bigint not null,
  ordinal integer not null,
  digest varchar(64) not null,
  primary key (object_id, request_id, ordinal)
);

create table afterimage_revision (
  object_id bigint not null,
  request_id bigint not null,
  revised_id bigint not null,
  state_before varchar(20) not null,
  state_after varchar(20) not null,
  primary key (object_id, request_id, revised_id)
);

create table afterimage_subscriber (
  object_id bigint not null,
  name varchar(48) not null,
  commit_position bigint not null,
  offered_position bigint not null,
  has_acknowledged boolean not null,
  primary key (object_id, name)
);

create table afterimage_source (
  object_id bigint not null,
  since_version integer not null,
  until_version integer,
  name varchar(48) not null,
  primary key (object_id, since_version)
);

create table afterimage_source_setting (
  object_id bigint not null,
  since_version integer not null,
  name varchar(48) not null,
  term varchar(32000) not null,
  primary key (object_id, since_version, name)
);

create table afterimage_reading (
  object_id bigint not null,
  request_id bigint not null,
  transfer_id bigint not null,
  source_id bigint not null,
  name varchar(4000) not null,
  digest varchar(64) not null,
  mark varchar(1000) not null,
  staged_request bigint not null,
  primary key (object_id, request_id)
);

create table afterimage_seen_row (
  object_id bigint not null,
  digest_high bigint not null,
  digest_low bigint not null,
  request_id bigint not null,
  outdated_by bigint not null,
  primary key (object_id, digest_high, digest_low, request_id)
);

create table afterimage_transfer (
  transfer_id bigint not null,
  since_version integer not null,
  until_version integer,
  name varchar(48) not null,
  source_id bigint not null,
  object_id bigint not null,
  source_name varchar(48) not null,
  target_name varchar(48) not null,
  transfer_mode varchar(20) not null,
  condition_text varchar(32000),
  update_rules varchar(32000) not null,
  primary key (transfer_id, since_version)
);

create table afterimage_rule (
  transfer_id bigint not null,
  since_version integer not null,
  name varchar(48) not null,
  ordinal integer not null,
  term varchar(32000) not null,
  primary key (transfer_id, since_version, name, ordinal)
);

create table afterimage_match_member (
  object_id bigint not null,
  transfer_id bigint not null,
  key_high bigint not null,
  key_low bigint not null,
  digest bigint,
  group_id bigint not null,
  group_sum bigint not null,
  former_id bigint not null,
  former_sum bigint not null,
  highest_id bigint not null
);

create table afterimage_transfer_position (
  object_id bigint not null,
  transfer_id bigint not null,
  source_id bigint not null,
  commit_position bigint not null,
  fingerprint varchar(64) not null,
  primary key (object_id, transfer_id)
);

create table afterimage_chain (
  chain_id bigint not null,
  since_version integer not null,
  until_version integer,
  name varchar(48) not null,
  cron varchar(200),
  time_zone varchar(200),
  arrivals varchar(32000) not null,
  webhook_url varchar(2000),
  webhook_variable varchar(200),
  parallel_steps integer not null,
  keep_runs integer not null,
  primary key (chain_id, since_version)
);

create table afterimage_step (
  chain_id bigint not null,
  since_version integer not null,
  ordinal integer not null,
  name varchar(48) not null,
  kind varchar(20) not null,
  target_name varchar(48),
  older_than bigint,
  links varchar(32000) not null,
  join_rule varchar(20) not null,
  retries integer not null,
  retry_wait bigint not null,
  time_limit bigint,
  primary key (chain_id, since_version, ordinal)
);

create table afterimage_last_run (
  run_id bigint not null
);
insert into afterimage_last_run values (0);

create table afterimage_run (
  run_id bigint not null primary key,
  chain_id bigint not null,
  origin_id bigint not null,
  resumed_id bigint,
  parent_id bigint,
  started_by varchar(20) not null,
  state varchar(20) not null,
  started bigint not null,
  ended bigint,
  message varchar(4000),
  webhook varchar(4000)
);

create table afterimage_step_run (
  run_id bigint not null,
  step_name varchar(48) not null,
  ordinal integer not null,
  kind varchar(20) not null,
  target_name varchar(48),
  state varchar(20) not null,
  carried_over boolean not null,
  one_commit boolean not null,
  attempts integer not null,
  started bigint,
  ended bigint,
  child_id bigint,
  child_origin bigint,
  message varchar(4000),
  primary key (run_id, step_name)
);

create table afterimage_step_request (
  run_id bigint not null,
  step_name varchar(48) not null,
  request_object bigint not null,
  request_id bigint not null,
  primary key (run_id, step_name, request_id)
);

create table afterimage_schedule (
  chain_id bigint not null primary key,
  served_through bigint not null
);

create table afterimage_arrival (
  chain_id bigint not null,
  digest varchar(64) not null
);

create table afterimage_held (
  object_id bigint not null,
  transfer_id bigint not null,
  id bigint not null,
  request_id bigint not null,
  released_by bigint not null,
  sent_fields varchar(32000) not null,
  is_snapshot boolean not null,
  state varchar(20) not null,
  record_mode varchar(200) not null,
  conventions varchar(32000) not null,
  cause varchar(1000) not null,
  origin varchar(1000) not null,
  is_edited boolean not null,
  primary key (transfer_id, id)
);

create table afterimage_held_cell (
  object_id bigint not null,
  transfer_id bigint not null,
  id bigint not null,
  name varchar(48) not null,
  cell varchar(32000) not null,
  primary key (transfer_id, id, name)
);

create table afterimage_pass_rate (
  object_id bigint not null,
  transfer_id bigint not null,
  request_id bigint not null,
  name varchar(48) not null,
  checked bigint not null,
  failed bigint not null,
  primary key (transfer_id, request_id, name)
);

create table afterimage_compaction (
  commit_position bigint not null
);
insert into afterimage_compaction values (0);

insert into afterimage_format values (1);
