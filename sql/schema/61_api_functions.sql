-- The functions of schema api. They run as their owner, so that readers need no rights in schema geocordon.

CREATE TYPE api.screened AS (
    key bigint,
    register text,
    id text,
    name text,
    address text,
    country_code text,
    level1 text,
    level1_code text,
    level2 text,
    level2_code text,
    level3 text,
    level3_code text,
    status text,
    products text,
    site_type text,
    verdict text,
    reason text,
    share real,
    distance_km real,
    radius_km real,
    geom geometry(Point, 4326),
    tier text,
    reached_by text
);

CREATE FUNCTION api.screen(zone jsonb, registers text[] DEFAULT NULL, include_outside boolean DEFAULT false)
RETURNS SETOF api.screened LANGUAGE sql STABLE SECURITY DEFINER
SET search_path = pg_catalog, public, pg_temp SET jit = off SET work_mem = '64MB' SET plan_cache_mode = force_custom_plan AS $$
    SELECT site_key, register.name, id, (site).name, (site).address, (site).country_code, (site).level1,
        (site).level1_code, (site).level2, (site).level2_code, (site).level3, (site).level3_code, (site).status,
        (site).products, (site).site_type, verdict, reason, share, distance_km, (site).radius_km,
        ST_Point((site).lon, (site).lat, 4326)::geometry(Point, 4326), tier, reached_by
    FROM geocordon.screen(zone, registers)
    JOIN geocordon.manufacturer ON manufacturer.key = (site).manufacturer_key
    JOIN geocordon.register ON register.key = (site).register_key
    WHERE include_outside OR is_listed
$$;
COMMENT ON FUNCTION api.screen(jsonb, text[], boolean) IS
    'The sites inside a zone or undetermined. Build the zone with api.region, circle, area, any_of, all_of and without';

CREATE FUNCTION api.region(code text) RETURNS jsonb LANGUAGE sql IMMUTABLE
RETURN jsonb_build_object('type', 'region', 'code', code);
COMMENT ON FUNCTION api.region IS 'The zone of a unit: KH, JP-07 or CN:370212';

CREATE FUNCTION api.circle(lat double precision, lon double precision, km double precision) RETURNS jsonb
LANGUAGE sql IMMUTABLE
RETURN jsonb_build_object('type', 'circle', 'lat', lat, 'lon', lon, 'km', km);
COMMENT ON FUNCTION api.circle IS 'The zone within so many kilometres of a point, on the spheroid';

CREATE FUNCTION api.any_of(VARIADIC zones jsonb[]) RETURNS jsonb LANGUAGE sql STABLE
RETURN jsonb_build_object('type', 'union', 'parts', zones);
COMMENT ON FUNCTION api.any_of IS 'The union of zones';

CREATE FUNCTION api.all_of(VARIADIC zones jsonb[]) RETURNS jsonb LANGUAGE sql STABLE
RETURN jsonb_build_object('type', 'intersection', 'parts', zones);
COMMENT ON FUNCTION api.all_of IS 'The intersection of zones';

CREATE FUNCTION api.without(zone jsonb, excluded jsonb) RETURNS jsonb LANGUAGE sql IMMUTABLE
RETURN jsonb_build_object('type', 'exclusion', 'zone', zone, 'without', excluded);
COMMENT ON FUNCTION api.without IS 'A zone less another';

CREATE FUNCTION api.area(shape geometry, short_way boolean DEFAULT false) RETURNS jsonb
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
DECLARE
    part geometry;
    parts jsonb[];
BEGIN
    shape := geocordon.in_degrees(shape, short_way);
    -- A point or a line is given a breadth of a metre.
    FOREACH part IN ARRAY ARRAY[
        ST_Buffer(ST_CollectionExtract(shape, 1), 1e-5, 1), ST_Buffer(ST_CollectionExtract(shape, 2), 1e-5, 1),
        ST_CollectionExtract(shape, 3)
    ] LOOP
        IF NOT ST_IsEmpty(part) THEN
            parts := parts || jsonb_build_object('type', 'polygon', 'wkb', encode(ST_AsBinary(part), 'hex'));
        END IF;
    END LOOP;
    RETURN CASE WHEN cardinality(parts) = 1 THEN parts[1] ELSE api.any_of(VARIADIC parts) END;
END
$$;
COMMENT ON FUNCTION api.area IS
    'The zone of a geometry in any coordinate system. With short_way, an edge of over 180 degrees crosses the antimeridian';

CREATE FUNCTION api.named(zone jsonb, name text) RETURNS jsonb LANGUAGE sql STABLE
RETURN CASE WHEN zone ->> 'type' = 'union'
    THEN zone || jsonb_build_object('parts', ARRAY(
        SELECT jsonb_build_object('name', name) || part FROM jsonb_array_elements(zone -> 'parts') AS part
    ))
    ELSE zone || jsonb_build_object('name', name) END;
COMMENT ON FUNCTION api.named IS 'A circle or an area under a name, which the rows that it reaches give in reached_by';

CREATE FUNCTION api.around(shape geometry, km double precision, name text DEFAULT NULL) RETURNS jsonb
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
DECLARE
    parts jsonb[];
BEGIN
    IF (km > 0 AND km <= 5000) IS NOT TRUE THEN
        RAISE EXCEPTION 'a distance must be above 0 and at most 5,000 km';
    END IF;
    shape := geocordon.in_degrees(shape);
    parts := ARRAY(SELECT api.circle(ST_Y(geom), ST_X(geom), km) FROM ST_Dump(ST_CollectionExtract(shape, 1)));
    IF ST_Dimension(shape) > 0 THEN
        parts := parts || api.area(geocordon.buffered(shape, km));
    END IF;
    RETURN api.named(CASE WHEN cardinality(parts) = 1 THEN parts[1] ELSE api.any_of(VARIADIC parts) END, name);
END
$$;
COMMENT ON FUNCTION api.around IS 'The zone within so many kilometres of points, lines or polygons, on the spheroid';

CREATE FUNCTION api.screen(regions text[], registers text[] DEFAULT NULL, include_outside boolean DEFAULT false)
RETURNS SETOF api.screened LANGUAGE sql STABLE AS $$
    SELECT * FROM api.screen(api.any_of(VARIADIC ARRAY(SELECT api.region(unnest(regions)))), registers, include_outside)
$$;
COMMENT ON FUNCTION api.screen(text[], text[], boolean) IS 'The sites inside any of these units or undetermined';

CREATE FUNCTION api.screen(region text, registers text[] DEFAULT NULL, include_outside boolean DEFAULT false)
RETURNS SETOF api.screened LANGUAGE sql STABLE AS $$
    SELECT * FROM api.screen(api.region(region), registers, include_outside)
$$;
COMMENT ON FUNCTION api.screen(text, text[], boolean) IS 'The sites inside a unit, such as JP-07, or undetermined';

CREATE FUNCTION api.screen(shape geometry, registers text[] DEFAULT NULL, include_outside boolean DEFAULT false)
RETURNS SETOF api.screened LANGUAGE sql STABLE AS $$
    SELECT * FROM api.screen(api.area(shape), registers, include_outside)
$$;
COMMENT ON FUNCTION api.screen(geometry, text[], boolean) IS 'The sites inside a geometry or undetermined';

CREATE FUNCTION api.screen(shape geography, registers text[] DEFAULT NULL, include_outside boolean DEFAULT false)
RETURNS SETOF api.screened LANGUAGE sql STABLE AS $$
    SELECT * FROM api.screen(api.area(ST_Segmentize(shape, 5000)::geometry, short_way => true), registers, include_outside)
$$;
COMMENT ON FUNCTION api.screen(geography, text[], boolean) IS 'The sites inside a geography or undetermined';

CREATE FUNCTION api.find_units(name text, country_code text DEFAULT NULL) RETURNS SETOF api.units
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
    SELECT units.*
    FROM api.units
    WHERE upper(coalesce(find_units.country_code, units.country_code)) = units.country_code AND key IN (
        SELECT key FROM geocordon.unit
        WHERE folded_names @> ARRAY[regexp_replace(lower(normalize(find_units.name, NFKD)), '[^a-z0-9]', '', 'g')]
            AND find_units.name ~* '[a-z]'
        UNION
        SELECT key FROM geocordon.unit
        WHERE octet_length(find_units.name) > length(find_units.name)
            AND (starts_with(native_name, btrim(find_units.name)) OR btrim(find_units.name) = ANY (aliases))
        UNION
        SELECT geocordon.unit_with_code(find_units.name)
    )
    ORDER BY retired DESC, level, population DESC NULLS LAST, region
$$;
COMMENT ON FUNCTION api.find_units IS 'The units with this name, alias, former name, native name or code';

CREATE FUNCTION api.units_at(lat double precision, lon double precision) RETURNS SETOF api.units LANGUAGE sql STABLE AS $$
    SELECT * FROM api.units
    WHERE key IN (
        SELECT unnest(path) FROM api.units
        WHERE ST_Intersects(geom, ST_Point(lon, lat, 4326)) AND retired IS NULL AND boundary_origin IN ('own', 'children')
    )
    ORDER BY level
$$;
COMMENT ON FUNCTION api.units_at IS 'The units that hold a point, from the country down';

CREATE FUNCTION api.neighbours(region text) RETURNS SETOF api.units
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, public, pg_temp AS $$
    SELECT * FROM api.units
    WHERE key IN (SELECT geocordon.neighbours(geocordon.region_key(api.region(neighbours.region))))
    ORDER BY 4
$$;
COMMENT ON FUNCTION api.neighbours IS 'The units of the loaded countries that border this one, at its level';

