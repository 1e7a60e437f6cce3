-- Registers, their manufacturers, and where each site may be.

CREATE TABLE geocordon.register (
    key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL UNIQUE,
    is_sample boolean NOT NULL DEFAULT false,  -- screened only when named
    version integer NOT NULL DEFAULT 0  -- rises with each change
);

CREATE TABLE geocordon.manufacturer (
    key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    register_key integer NOT NULL REFERENCES geocordon.register,
    id text NOT NULL,
    name text NOT NULL,
    UNIQUE (register_key, id)
);

-- Sites with the same candidates share a location, so that screening judges each location once.
CREATE TABLE geocordon.location (
    key bigint PRIMARY KEY  -- a hash of its candidates; a location with none is anywhere on earth
);

CREATE TABLE geocordon.candidate (
    location_key bigint NOT NULL REFERENCES geocordon.location,
    rank smallint NOT NULL,
    unit_key bigint NOT NULL,
    former_key bigint,  -- the retired unit that the address names
    probability real NOT NULL,
    lat double precision,  -- a town, postcode, checked coordinate or pin; null when only the unit is known
    lon double precision,
    radius_km real,
    is_pin boolean NOT NULL DEFAULT false,  -- a reviewer's pin, the only circle that can clear a site
    PRIMARY KEY (location_key, rank)
);

CREATE TABLE geocordon.site (
    key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    manufacturer_key bigint NOT NULL REFERENCES geocordon.manufacturer,
    register_key integer NOT NULL REFERENCES geocordon.register,
    address text NOT NULL,
    country text NOT NULL,  -- as typed
    products text NOT NULL DEFAULT '',
    -- Absent sites are missing from the latest file but still screened; former and removed ones are not.
    presence text NOT NULL DEFAULT 'present' CHECK (presence IN ('present', 'absent', 'former', 'removed')),
    location_key bigint NOT NULL REFERENCES geocordon.location,  -- after any review
    country_code text,
    level1 text,
    level1_code text,
    level1_native text,
    level2 text,
    level2_code text,
    level2_native text,
    level3 text,
    level3_code text,
    level3_native text,
    postcode text,
    standard_address text,
    status text NOT NULL,
    confidence real NOT NULL,
    quality_score real NOT NULL,
    lat double precision,
    lon double precision,
    radius_km real,
    notes text[] NOT NULL DEFAULT '{}',
    site_type text NOT NULL DEFAULT 'plant' CHECK (site_type IN ('plant', 'office', 'post box', 'vessel')),
    validity real
);
CREATE INDEX ON geocordon.site (manufacturer_key);
CREATE INDEX ON geocordon.site (location_key);
