-- What a list says besides the verdict: how likely an undetermined site is to be inside, and why it is listed.

-- For each area, by its position: the share of it in the zone, and the distance from its middle to the zone.
-- These only rank, so they come from sketches. A spot holds 95% of an area's weight, and its unit the rest.
CREATE FUNCTION geocordon.weigh(zone jsonb, areas geocordon.area[])
RETURNS TABLE (area integer, share double precision, distance_km double precision) LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    shape geometry;
    edge geography;
    size_km2 double precision;
BEGIN
    IF NOT EXISTS (SELECT FROM unnest(areas) WHERE unit_key IS NOT NULL) THEN
        RETURN;
    END IF;
    shape := geocordon.zone_shape(zone, 100);
    edge := geocordon.on_spheroid(geocordon.outline(shape));
    size_km2 := ST_Area(shape::geography, false) / 1e6;
    RETURN QUERY
    WITH area AS MATERIALIZED (
        SELECT * FROM unnest(areas) WITH ORDINALITY WHERE unit_key IS NOT NULL
    ),
    ground AS MATERIALIZED (
        SELECT key, coalesce(ST_Point(lon, lat, 4326), ST_PointOnSurface(sketch)) AS middle,
            coalesce(ST_Area(ST_Intersection(sketch, shape)) / nullif(ST_Area(sketch), 0), 0) AS share
        FROM geocordon.unit, geocordon.sketch(geocordon.unit_shape(key), 30) AS sketch
        WHERE key IN (SELECT unit_key FROM area)
    ),
    -- With a ready point gap_m is inlined, and PostGIS then indexes the edge only once.
    centred AS MATERIALIZED (
        SELECT ordinality, ground.share, is_pin, lat IS NOT NULL AS has_spot, greatest(radius_km, 0.001) AS radius_km,
            coalesce(ST_Point(lon, lat, 4326), middle) AS point
        FROM area JOIN ground ON ground.key = area.unit_key
    ),
    measured AS MATERIALIZED (
        SELECT *, geocordon.gap_m(shape, edge, 0, point) / 1000 AS gap_km FROM centred
    )
    -- A spot's share is the segment that a straight edge at that distance cuts off.
    SELECT ordinality::integer, CASE WHEN NOT has_spot THEN share WHEN is_pin THEN segment ELSE 0.95 * segment + 0.05 * share END,
        CASE WHEN gap_km < 0 THEN 0 ELSE gap_km END
    FROM measured,
        LATERAL (SELECT greatest(-1, least(1, gap_km / radius_km))) AS cut (depth),
        LATERAL (SELECT least(acos(depth) - depth * sqrt(1 - depth ^ 2), size_km2 / radius_km ^ 2) / pi()) AS spot (segment);
END
$$;

CREATE FUNCTION geocordon.reason(verdict geocordon.verdict, basis geocordon.basis, chain text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT format(CASE WHEN verdict = 'outside' THEN 'Every place where the site may be is clear of the zone.'
    WHEN verdict = 'inside' THEN CASE basis
        WHEN 'former' THEN 'The address names a former unit, now in %s, that lies in the zone.'
        WHEN 'borrowed' THEN '%s has no boundary of its own; the one that it borrows lies in the zone.'
        WHEN 'spot' THEN 'Its town, postcode or coordinate, in %s, lies in the zone.'
        WHEN 'pin' THEN 'A reviewer''s pin, in %s, lies in the zone.'
        ELSE '%s lies in the zone.'
    END ELSE CASE basis
        WHEN 'hierarchy' THEN 'Known only to %s, part of which is in the zone.'
        WHEN 'succession' THEN 'The zone names a former unit, and the address, in %s, does not say whether it lay there.'
        WHEN 'borrowed' THEN '%s has no boundary of its own, and a borrowed one cannot rule the site out.'
        WHEN 'unmapped' THEN '%s has no boundary on record.'
        WHEN 'spot' THEN 'Its town, postcode or coordinate is in the zone, though the boundary of %s is not.'
        WHEN 'pin' THEN 'A reviewer''s pin, in %s, is on the zone''s edge.'
        WHEN 'anywhere' THEN 'The address could not be placed in any country, so the site may be anywhere.'
        ELSE 'The zone''s edge runs through or close to %s.'
    END END, chain)
$$;
