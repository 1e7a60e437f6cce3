-- The parts of a zone's JSON, and the types in which verdicts on them are passed about.

-- In this order, a union is the greatest of its parts and an intersection the least.
CREATE TYPE geocordon.verdict AS ENUM ('outside', 'undetermined', 'inside');

-- What a verdict rests on, the plainest first. Reasons are worded from it.
CREATE TYPE geocordon.basis AS ENUM (
    'hierarchy', 'boundary', 'former', 'succession', 'borrowed', 'unmapped', 'spot', 'pin', 'no_data', 'anywhere'
);

-- A candidate, stored or not. A location that may be anywhere has one, with no unit.
CREATE TYPE geocordon.area AS (
    location_key bigint,
    unit_key bigint,
    former_key bigint,
    probability real,
    lat double precision,
    lon double precision,
    radius_km real,
    is_pin boolean,
    extent_km real,
    evidence text
);

-- A piece of an area that none of the zone's units cuts in two.
CREATE TYPE geocordon.cell AS (
    id integer,
    piece_key bigint,
    former_key bigint,
    boundary_key bigint,  -- the area's unit or its nearest ancestor with a boundary that is not borrowed
    former_boundary_key bigint,  -- the retired unit, if it has a boundary of its own
    borrowed_key bigint,
    lat double precision,
    lon double precision,
    radius_km real,
    is_pin boolean,
    extent_km real
);

CREATE FUNCTION geocordon.opposite(verdict geocordon.verdict) RETURNS geocordon.verdict
LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE verdict WHEN 'inside' THEN 'outside' WHEN 'outside' THEN 'inside' ELSE verdict END
$$;

-- Today's units that hold a unit's territory. A retired unit with no successors is somewhere in its parent.
CREATE FUNCTION geocordon.heirs(unit_key bigint) RETURNS SETOF bigint LANGUAGE sql STABLE ROWS 2 AS $$
    WITH RECURSIVE heir AS (
        SELECT key, retired, successors, parent_key FROM geocordon.unit WHERE key = unit_key
        UNION
        SELECT unit.key, unit.retired, unit.successors, unit.parent_key
        FROM heir
        JOIN geocordon.unit ON unit.key = ANY (coalesce(nullif(heir.successors, '{}'), ARRAY[heir.parent_key]))
        WHERE heir.retired IS NOT NULL
    )
    SELECT key FROM heir WHERE retired IS NULL
$$;

-- The unit that KH, JP-07, CN:370212 or a second code such as CN-HK names.
CREATE FUNCTION geocordon.unit_with_code(region text) RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT key
    FROM upper(btrim(region)) AS given, regexp_replace(given, '^..:', '') AS wanted, geocordon.unit
    WHERE (country = left(given, 2) OR level = 0) AND given ~ '^..($|[-:])'
        AND (upper(code) = wanted OR wanted = ANY (other_codes))
    ORDER BY upper(code) = wanted DESC, retired DESC
    LIMIT 1
$$;

CREATE FUNCTION geocordon.region_key(region jsonb) RETURNS bigint LANGUAGE plpgsql STABLE AS $$
DECLARE
    found bigint;
BEGIN
    IF region ? 'key' THEN
        SELECT key INTO found FROM geocordon.unit WHERE key = (region -> 'key')::bigint;
    ELSE
        found := geocordon.unit_with_code(region ->> 'code');
    END IF;
    IF found IS NULL THEN
        RAISE EXCEPTION 'no unit has the code %, or its country is not loaded', coalesce(region ->> 'code', region ->> 'key');
    END IF;
    RETURN found;
END
$$;

CREATE FUNCTION geocordon.ring_as_exclusion(ring jsonb) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
    SELECT jsonb_build_object(
        'type', 'exclusion',
        'zone', circle || jsonb_build_object('km', ring -> 'outer_km'),
        'without', circle || jsonb_build_object('km', ring -> 'inner_km')
    )
    FROM jsonb_build_object('type', 'circle', 'lat', ring -> 'lat', 'lon', ring -> 'lon') AS circle
$$;

-- The units, circles, rings and polygons that a zone cannot reach beyond.
CREATE FUNCTION geocordon.outer_parts(zone jsonb) RETURNS SETOF jsonb LANGUAGE plpgsql IMMUTABLE ROWS 10 AS $$
BEGIN
    CASE zone ->> 'type'
    WHEN 'union', 'intersection' THEN
        RETURN QUERY SELECT geocordon.outer_parts(jsonb_array_elements(zone -> 'parts'));
    WHEN 'exclusion' THEN
        RETURN QUERY SELECT geocordon.outer_parts(zone -> 'zone');
    ELSE
        RETURN NEXT zone;
    END CASE;
END
$$;

-- Refuses a zone that means nothing, which would otherwise give an empty list.
CREATE FUNCTION geocordon.check_zone(zone jsonb) RETURNS void LANGUAGE plpgsql STABLE AS $$
DECLARE
    shape geometry;
BEGIN
    CASE zone ->> 'type'
    WHEN 'region' THEN
        PERFORM geocordon.region_key(zone);
    WHEN 'circle' THEN
        IF (zone @@ '$.km > 0 && $.km <= 5000 && $.lat.abs() <= 90 && $.lon.abs() <= 180') IS NOT TRUE THEN
            RAISE EXCEPTION 'a circle needs a latitude, a longitude and a radius above 0 and up to 5,000 km';
        END IF;
    WHEN 'polygon' THEN
        shape := geocordon.flat_polygon((zone ->> 'wkb')::geometry);
        IF (NOT ST_IsEmpty(shape) AND ST_YMin(shape) >= -90 AND ST_YMax(shape) <= 90) IS NOT TRUE THEN
            RAISE EXCEPTION 'a polygon needs an area, in degrees of longitude and latitude';
        END IF;
    WHEN 'ring' THEN
        PERFORM geocordon.check_zone(geocordon.ring_as_exclusion(zone));
    WHEN 'exclusion' THEN
        PERFORM geocordon.check_zone(zone -> 'zone'), geocordon.check_zone(zone -> 'without');
    WHEN 'union', 'intersection' THEN
        PERFORM geocordon.check_zone(jsonb_path_query(zone, '$.parts[*]'));
        IF NOT FOUND THEN
            RAISE EXCEPTION 'a zone needs at least one part';
        END IF;
    ELSE
        RAISE EXCEPTION 'a zone''s type is region, circle, ring, polygon, union, intersection or exclusion';
    END CASE;
END
$$;

-- The units of a unit's level that border it, in any loaded country. Where a neighbour's hierarchy stops short
-- of that level or skips it, the nearest level stands in. Two sources draw one border apart by their tolerances.
CREATE FUNCTION geocordon.neighbours(unit_key bigint) RETURNS SETOF bigint LANGUAGE sql STABLE AS $$
    WITH home AS MATERIALIZED (
        SELECT unit.level, unit.path, lender.boundary_set, coalesce(lender.tolerance_m, 0) AS tolerance_m,
            geocordon.unit_shape(unit.key) AS shape
        FROM geocordon.unit JOIN geocordon.unit AS lender ON lender.key = unit.boundary_key
        WHERE unit.key = unit_key
    ),
    near AS MATERIALIZED (
        SELECT other.key, geocordon.unit_shape(other.key) AS shape, greatest(10, CASE
            WHEN lender.boundary_set = home.boundary_set THEN home.tolerance_m / 4
            ELSE home.tolerance_m + coalesce(lender.tolerance_m, 0)
        END) AS metres
        FROM home
        JOIN geocordon.unit AS lender ON lender.boundary && ANY (
            geocordon.reach(home.shape, 10 + 2 * (SELECT coalesce(max(tolerance_m), 0) FROM geocordon.unit))
        )
        JOIN geocordon.unit AS other ON other.boundary_key = lender.key
        LEFT JOIN geocordon.unit AS parent ON parent.key = other.parent_key AND other.level > 0
        WHERE other.retired IS NULL AND other.key <> ALL (home.path) AND unit_key <> ALL (other.path)
            AND CASE WHEN other.level >= home.level THEN coalesce(parent.level, -1) < home.level ELSE NOT EXISTS (
                SELECT FROM geocordon.unit AS child WHERE child.parent_key = other.key AND child.retired IS NULL
            ) END
    )
    SELECT key FROM near, home
    WHERE ST_Intersects(home.shape, near.shape)
        OR ST_Distance(geocordon.on_spheroid(home.shape), geocordon.on_spheroid(near.shape)) <= metres
$$;
