-- How likely an undetermined site is to be inside. No verdict rests on this, so it comes from sketches.

-- The chance that a site is in a disc whose edge is `gap` from the centre of the site's spot (negative inside).
-- Lengths are in radii of the spot. Real plants' distances from their spots follow a log-logistic law, with 92% within
-- one radius. The part of each distance's circle that is in the disc is averaged over that law.
CREATE FUNCTION geocordon.chance_in_disc(gap double precision, size double precision) RETURNS double precision
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
    median constant double precision := 0.28;
    slope constant double precision := 2;
    radius double precision := greatest(size, -gap + 1e-6);
    apart double precision := gap + radius;
    nearest double precision := 1 - 1 / (1 + (abs(gap) / median) ^ slope);
    step double precision := (1 - 1 / (1 + ((apart + radius) / median) ^ slope) - nearest) / 6;
    chance double precision := CASE WHEN gap < 0 THEN nearest ELSE 0 END;
    away double precision;
BEGIN
    IF step > 1e-9 THEN
        FOR band IN 1..6 LOOP
            away := median * (1 / (1 - nearest - (band - 0.5) * step) - 1) ^ (1 / slope);
            chance := chance + step / pi() * acos(greatest(-1, least(1, (away ^ 2 + apart ^ 2 - radius ^ 2) / (2 * away * apart))));
        END LOOP;
    END IF;
    RETURN chance;
END
$$;

-- For each area, by its position: its chance of being in the zone, and how far its middle is outside the zone's edge.
-- With no spot, all of its unit is as likely. The zone is taken for a disc, which is exact for circles of one size.
CREATE FUNCTION geocordon.weigh(zone jsonb, areas geocordon.area[])
RETURNS TABLE (area integer, share double precision, gap_km double precision) LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    shape geometry;
    edge geography;
    size_km double precision;
BEGIN
    IF NOT EXISTS (SELECT FROM unnest(areas) WHERE unit_key IS NOT NULL) THEN
        RETURN;
    END IF;
    shape := geocordon.zone_shape(zone, 100);
    edge := geocordon.on_spheroid(geocordon.outline(shape));
    size_km := coalesce(2 * ST_Area(shape::geography, false) / nullif(ST_Length(edge, false), 0) / 1000, 0);
    RETURN QUERY
    WITH area AS MATERIALIZED (
        SELECT * FROM unnest(areas) WITH ORDINALITY WHERE unit_key IS NOT NULL
    ),
    piece AS MATERIALIZED (
        SELECT ST_Subdivide(geom) AS piece FROM ST_Dump(shape)
    ),
    ground AS MATERIALIZED (
        SELECT key, coalesce(ST_Point(lon, lat, 4326), ST_PointOnSurface(sketch)) AS middle, coalesce(
            (SELECT sum(ST_Area(ST_Intersection(sketch, piece))) FROM piece WHERE piece && sketch) / nullif(ST_Area(sketch), 0), 0
        ) AS share
        FROM geocordon.unit, geocordon.sketch(geocordon.unit_shape(key), 30) AS sketch
        WHERE key IN (SELECT unit_key FROM area)
    ),
    -- With a ready point gap_m is inlined, and PostGIS then indexes the edge only once.
    centred AS MATERIALIZED (
        SELECT ordinality, ground.share, lat IS NOT NULL AS has_spot, greatest(radius_km, 0.001) AS radius_km,
            CASE WHEN is_pin THEN 0 WHEN extent_km IS NULL THEN 0.05 ELSE 0.005 END AS astray,  -- its chance of being elsewhere in its unit
            coalesce(ST_Point(lon, lat, 4326), middle) AS point
        FROM area JOIN ground ON ground.key = area.unit_key
    ),
    measured AS MATERIALIZED (
        SELECT *, geocordon.gap_m(shape, edge, 0, point) / 1000 AS gap_km FROM centred
    )
    SELECT ordinality::integer, CASE WHEN NOT has_spot THEN share ELSE
        astray * share + (1 - astray) * geocordon.chance_in_disc(gap_km / radius_km, size_km / radius_km)
    END, gap_km
    FROM measured;
END
$$;
