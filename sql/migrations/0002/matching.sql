-- What the latest issued plans order for today's sites, on any day. It is derived, by gis.incidents.claims,
-- so that files, HTTP and SQL read the same rows.

-- What each incident's claims were derived from.
CREATE TABLE geocordon.claim_basis (
    incident_key integer PRIMARY KEY,
    version_key integer NOT NULL,
    countries jsonb NOT NULL,  -- the digest of each one's gazetteer
    definitions text NOT NULL  -- the stamp of sql/schema
);

CREATE TABLE geocordon.claim_set (
    key bigint PRIMARY KEY,  -- a hash of the rest
    holds jsonb NOT NULL,  -- gis.incidents.Hold
    reasons text[] NOT NULL,  -- of each hold
    reason_data text[] NOT NULL  -- to word them in any language
);

CREATE TABLE geocordon.site_claim (
    site_key bigint,
    incident_key integer,
    claim_key bigint NOT NULL,
    PRIMARY KEY (site_key, incident_key)
);

ALTER TABLE geocordon.site_change ADD COLUMN is_judged boolean NOT NULL DEFAULT false;
CREATE INDEX ON geocordon.site_change (site_key) WHERE NOT is_judged;
CREATE INDEX ON geocordon.manufacturer (id);
CREATE INDEX ON geocordon.issued_row (site_key);

-- Each line that was checked, as it was declared, and the answer that it got.
CREATE TABLE geocordon.border_check (
    key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    checked_at timestamptz NOT NULL DEFAULT now(),
    checked_by text NOT NULL,
    day date,  -- null if the line's date could not be read
    name text NOT NULL,
    address text NOT NULL,
    country text NOT NULL,
    product text NOT NULL,
    id text NOT NULL,
    hs_code text NOT NULL,
    origin text NOT NULL,
    reference text NOT NULL,
    match_register text NOT NULL,
    match_id text NOT NULL,
    match_name text NOT NULL,
    flags text NOT NULL,
    verdict text NOT NULL,
    action text NOT NULL,
    reason text NOT NULL,
    grounds text NOT NULL
);
CREATE INDEX ON geocordon.border_check (day);
