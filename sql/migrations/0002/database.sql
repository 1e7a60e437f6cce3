-- Writers take turns by locking these empty tables. Any role can take an advisory lock, the read-only one too.
CREATE TABLE geocordon.gazetteer_lock ();
CREATE TABLE geocordon.membership_lock ();
CREATE TABLE geocordon.sites_lock ();

-- Issued versions that a restore took away. A restore adds to this table, and never takes from it.
CREATE TABLE geocordon.discarded_version (
    incident text,
    number integer,
    sha256 text,
    issued_at timestamptz NOT NULL,
    PRIMARY KEY (incident, number, sha256)
);
