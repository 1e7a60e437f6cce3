-- Which stored candidates a zone has to judge. This only saves time: all that it leaves out are outside.

CREATE FUNCTION geocordon.areas_of(location_keys bigint[]) RETURNS geocordon.area[] LANGUAGE sql STABLE AS $$
    SELECT ARRAY(
        SELECT ROW(key, unit_key, former_key, coalesce(probability, 1), lat, lon, radius_km, is_pin, extent_km, evidence)::geocordon.area
        FROM unnest(location_keys) AS key
        LEFT JOIN geocordon.candidate ON candidate.location_key = key
        ORDER BY key, rank
    )
$$;

-- All the candidates of each screened location that has one that the zone may touch.
CREATE FUNCTION geocordon.areas_near(zone jsonb, register_keys integer[]) RETURNS geocordon.area[]
LANGUAGE plpgsql STABLE SET jit = off SET work_mem = '64MB' SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    parts jsonb[] := ARRAY(SELECT geocordon.outer_parts(zone));
    named bigint[] := ARRAY(
        SELECT unnest(key || ARRAY(SELECT geocordon.heirs(key)))
        FROM (SELECT geocordon.region_key(part) FROM unnest(parts) AS part WHERE part ->> 'type' = 'region') AS region (key)
    );
    boxes geometry[] := geocordon.zone_reach(zone);
    -- A unit that has no boundary of its own is judged by an ancestor's, if there is one.
    reached bigint[] := ARRAY(
        SELECT key FROM geocordon.unit WHERE boundary && ANY (boxes)
        UNION ALL
        SELECT key FROM geocordon.unit
        WHERE cardinality(boxes) > 0 AND level = 0 AND (boundary IS NULL OR boundary_origin IN ('predecessors', 'parent'))
    );
    units bigint[] := reached || ARRAY(
        SELECT key FROM geocordon.unit WHERE path && named
        UNION ALL
        SELECT unnest(path) FROM geocordon.unit WHERE key = ANY (named)
        UNION ALL
        SELECT key FROM geocordon.unit
        WHERE (boundary IS NULL OR boundary_origin IN ('predecessors', 'parent')) AND path && reached
    );
    extent box2d := (SELECT ST_Extent(box) FROM unnest(boxes) AS box);
    locations bigint[] := ARRAY(
        SELECT location_key FROM geocordon.candidate
        WHERE unit_key = ANY (units) OR former_key IS NOT NULL
            OR lat BETWEEN ST_YMin(extent) AND ST_YMax(extent) AND lon BETWEEN ST_XMin(extent) AND ST_XMax(extent)
            OR is_pin
        UNION
        SELECT location_key FROM geocordon.candidate
        WHERE NOT EXISTS (SELECT FROM geocordon.unit WHERE key = unit_key AND retired IS NULL)
        UNION
        SELECT key FROM geocordon.location WHERE NOT EXISTS (SELECT FROM geocordon.candidate WHERE location_key = key)
    );
BEGIN
    PERFORM geocordon.check_zone(zone);
    RETURN geocordon.areas_of(ARRAY(
        SELECT key FROM unnest(locations) AS key
        WHERE EXISTS (
            SELECT FROM geocordon.site
            WHERE site.location_key = key.key AND presence IN ('present', 'absent') AND register_key = ANY (register_keys)
        )
    ));
END
$$;

-- The countries that a zone may reach. A shape's box stands for it, so a near neighbour may count too.
CREATE FUNCTION geocordon.zone_countries(zone jsonb) RETURNS text[] LANGUAGE sql STABLE AS $$
    SELECT ARRAY(
        SELECT unit.country
        FROM geocordon.outer_parts(zone) AS part, geocordon.unit
        WHERE unit.key = CASE WHEN part ->> 'type' = 'region' THEN geocordon.region_key(part) END
        UNION
        SELECT country.code
        FROM unnest(geocordon.zone_reach(zone)) AS box, geocordon.country LEFT JOIN geocordon.unit ON unit.country = country.code AND level = 0
        WHERE ST_Intersects(coalesce(outline, boundary), box)
    )
$$;

-- Whether a site that is outside a zone may yet have its plant there: an office, a post box or a vessel in its countries.
CREATE FUNCTION geocordon.is_flagged(site_type text, country_code text, countries text[]) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT site_type <> 'plant' AND coalesce(country_code = ANY (countries), true)
$$;
