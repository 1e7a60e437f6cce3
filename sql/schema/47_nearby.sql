-- Which stored candidates a zone has to judge. This only saves time: all that it leaves out are outside.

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
    RETURN ARRAY(
        SELECT ROW(key, unit_key, former_key, coalesce(probability, 1), lat, lon, radius_km, is_pin)::geocordon.area
        FROM unnest(locations) AS key
        LEFT JOIN geocordon.candidate ON candidate.location_key = key
        WHERE EXISTS (
            SELECT FROM geocordon.site
            WHERE site.location_key = key.key AND presence IN ('present', 'absent') AND register_key = ANY (register_keys)
        )
        ORDER BY key, rank
    );
END
$$;
