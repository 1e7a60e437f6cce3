-- The gazetteer. Columns that share a name with a pack's mean the same (data/pack.py).

CREATE TABLE geocordon.gazetteer_version (
    version integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    made_at timestamptz NOT NULL DEFAULT now(),
    cause text NOT NULL
);

-- Every country of the catalogue, loaded or not.
CREATE TABLE geocordon.country (
    code text PRIMARY KEY,
    name text NOT NULL,
    outline geometry(MultiPolygon, 4326),
    pack_digest text,  -- null until the pack is loaded
    digest text,  -- changes with anything in this country's gazetteer; keys the resolver's index
    version integer REFERENCES geocordon.gazetteer_version
);

CREATE TABLE geocordon.source (
    country text NOT NULL REFERENCES geocordon.country,
    id text NOT NULL,
    title text NOT NULL,
    vintage text,
    licence text,
    attribution text,
    tolerance_m real,
    PRIMARY KEY (country, id)
);

CREATE TABLE geocordon.unit (
    key bigint PRIMARY KEY,
    country text NOT NULL REFERENCES geocordon.country,
    code text NOT NULL,
    level smallint NOT NULL CHECK (level BETWEEN 0 AND 3),
    parent_key bigint,
    path bigint[] NOT NULL,  -- keys from the top down to this unit; Hong Kong's starts with China's
    name text NOT NULL,
    kind text,
    native_name text,
    chain text NOT NULL,  -- Laoshan, Qingdao, Shandong, China
    aliases text[] NOT NULL DEFAULT '{}',
    abbreviations text[] NOT NULL DEFAULT '{}',
    former_names text[] NOT NULL DEFAULT '{}',
    other_codes text[] NOT NULL DEFAULT '{}',
    folded_names text[] NOT NULL,  -- every name above, folded, for look-ups
    retired date,
    successors bigint[] NOT NULL DEFAULT '{}',
    population integer,
    lat real,
    lon real,
    radius_km real,
    boundary_origin text NOT NULL CHECK (boundary_origin IN ('own', 'children', 'predecessors', 'parent')),
    boundary_set text,
    tolerance_m real,
    boundary geometry(MultiPolygon, 4326),  -- null where the origin is parent
    boundary_key bigint,  -- the unit whose boundary stands for this one: itself, or the nearest ancestor with one
    UNIQUE (country, code)
);
CREATE INDEX ON geocordon.unit (parent_key);
CREATE INDEX ON geocordon.unit USING gin (folded_names);
CREATE INDEX ON geocordon.unit USING gist (boundary);

-- Spellings that users taught. They are also in unit.aliases, which a changed pack overwrites.
CREATE TABLE geocordon.alias (
    unit_key bigint NOT NULL REFERENCES geocordon.unit,
    name text NOT NULL,
    PRIMARY KEY (unit_key, name)
);

-- Users' own files, which are applied over the pack whenever either changes (gis/gazetteer/imports).
CREATE TABLE geocordon.imported_layer (
    number integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    country text NOT NULL,
    title text NOT NULL,
    content text NOT NULL CHECK (content IN ('boundaries', 'names', 'places', 'postcodes')),
    level smallint,
    level_is_fixed boolean NOT NULL,
    tolerance_is_fixed boolean NOT NULL,
    add boolean NOT NULL,
    vintage text NOT NULL,
    licence text NOT NULL,
    attribution text NOT NULL,
    tolerance_m real,
    imported_on date NOT NULL,
    digest text NOT NULL,
    features bytea NOT NULL  -- Parquet
);

CREATE TABLE geocordon.place (
    country text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    native_name text,
    aliases text[] NOT NULL DEFAULT '{}',
    unit_key bigint NOT NULL,
    population integer,
    lat real,
    lon real,
    radius_km real
);
CREATE INDEX ON geocordon.place (country);

CREATE TABLE geocordon.postcode (
    country text NOT NULL,
    postcode text NOT NULL,
    unit_key bigint NOT NULL,
    lat real,
    lon real,
    radius_km real
);
CREATE INDEX ON geocordon.postcode (country);

-- For screening.
CREATE INDEX ON geocordon.unit USING gin (path);
CREATE INDEX ON geocordon.unit (tolerance_m);
CREATE INDEX ON geocordon.unit (key) WHERE retired IS NULL;
CREATE INDEX ON geocordon.unit (level) WHERE level = 0;
CREATE INDEX ON geocordon.unit USING gin (path) WHERE boundary IS NULL OR boundary_origin IN ('predecessors', 'parent');
