-- Incidents. A draft can change; an issued version holds all that its list says, and never changes.

CREATE TABLE geocordon.incident (
    key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL,
    plan jsonb NOT NULL,  -- the draft: gis.incidents.Plan
    revision integer NOT NULL,  -- rises with each step, so that nobody acts on what they have not seen
    editors text[] NOT NULL,  -- since the last issue
    updated_at timestamptz NOT NULL DEFAULT now(),
    updated_by text NOT NULL,
    approved_at timestamptz,
    approved_by text,
    approver_signed_in boolean,
    approved_digest text  -- of the plan and the list that the approver saw
);
CREATE UNIQUE INDEX ON geocordon.incident (lower(name));

CREATE TABLE geocordon.version (
    key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    incident_key integer NOT NULL REFERENCES geocordon.incident,
    number integer NOT NULL,
    issued_at timestamptz NOT NULL DEFAULT now(),
    issued_by text NOT NULL,
    approved_at timestamptz NOT NULL,
    approved_by text NOT NULL,
    approval text NOT NULL,  -- in words, as each row of the list gives it
    sha256 text NOT NULL,  -- of the list's CSV file
    digest text NOT NULL,  -- of the plan and the rows
    plan jsonb NOT NULL,
    counts jsonb NOT NULL,
    basis jsonb NOT NULL,  -- the versions of the registers, gazetteer and models
    sources text[] NOT NULL,
    UNIQUE (incident_key, number)
);

-- The measures that had not ended when the version was issued.
CREATE TABLE geocordon.issued_measure (
    key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    version_key integer NOT NULL REFERENCES geocordon.version,
    name text NOT NULL,
    action text NOT NULL,
    products text NOT NULL,
    effective_from date NOT NULL,
    effective_until date,
    description text NOT NULL,
    shape geometry(MultiPolygon, 4326) NOT NULL
);
CREATE INDEX ON geocordon.issued_measure USING gist (shape);

-- The fields of gis.incidents.ListRow, in the list's order.
CREATE TABLE geocordon.issued_row (
    key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    version_key integer NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    address text NOT NULL,
    country_code text NOT NULL,
    level1 text NOT NULL,
    level1_code text NOT NULL,
    level1_native text NOT NULL,
    level2 text NOT NULL,
    level2_code text NOT NULL,
    level2_native text NOT NULL,
    level3 text NOT NULL,
    level3_code text NOT NULL,
    level3_native text NOT NULL,
    postcode text NOT NULL,
    standard_address text NOT NULL,
    status text NOT NULL,
    confidence double precision NOT NULL,
    quality_score double precision NOT NULL,
    lat double precision,
    lon double precision,
    radius_km double precision,
    verdict text NOT NULL,
    reason text NOT NULL,
    share double precision NOT NULL,
    distance_km double precision,
    products text NOT NULL,
    site_type text NOT NULL,
    presence text NOT NULL,
    register text NOT NULL,
    site_key bigint NOT NULL,
    action text NOT NULL,
    measure_products text NOT NULL,
    product_match text NOT NULL,
    effective_from date NOT NULL,
    effective_until date,
    exemption text NOT NULL,
    measures text NOT NULL,
    calendar json NOT NULL  -- [first day, action] for each change of action
);
CREATE INDEX ON geocordon.issued_row (version_key);
CREATE INDEX ON geocordon.issued_row (id);

-- Every site that was screened, listed or not, and where it was then taken to be.
CREATE TABLE geocordon.issued_site (
    version_key integer NOT NULL,
    site_key bigint NOT NULL,
    manufacturer_key bigint NOT NULL,
    location_key bigint NOT NULL,
    decision_key bigint
);
CREATE INDEX ON geocordon.issued_site (version_key);

CREATE INDEX ON geocordon.issued_row USING gist ((ST_Point(lon, lat, 4326)::geometry(Point, 4326)));
