-- Three-valued logic forgets that two parts are the same ground: a site that is undetermined for A would be
-- undetermined for "A except A". So a zone is first rid of the parts that its other parts settle.

-- The parts of nested unions, or of nested intersections. Any other zone is its own only member.
CREATE FUNCTION geocordon.members(zone jsonb, type text) RETURNS jsonb[] LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    RETURN CASE WHEN zone ->> 'type' = type THEN ARRAY(
        SELECT unnest(geocordon.members(part, type)) FROM jsonb_array_elements(zone -> 'parts') AS part
    ) ELSE ARRAY[zone] END;
END
$$;

-- A unit's, circle's or polygon's verdict on another. A unit and a shape are not compared.
CREATE FUNCTION geocordon.judge_part(part jsonb, other jsonb) RETURNS geocordon.verdict LANGUAGE plpgsql STABLE AS $$
DECLARE
    centre geometry := ST_Point((part -> 'lon')::float, (part -> 'lat')::float, 4326);
    other_centre geometry := ST_Point((other -> 'lon')::float, (other -> 'lat')::float, 4326);
    radius_m double precision := (part -> 'km')::float * 1000;
    other_m double precision := (other -> 'km')::float * 1000;
    shape geometry;
    other_shape geometry;
    verdict geocordon.verdict;
BEGIN
    IF part - 'name' = other - 'name' THEN
        RETURN 'inside';
    END IF;
    CASE (part ->> 'type') || ' ' || (other ->> 'type')
    WHEN 'region region' THEN
        SELECT CASE WHEN a.key = b.key THEN 'inside' WHEN coalesce(a.retired, b.retired) IS NOT NULL THEN NULL
            WHEN a.key = ANY (b.path) THEN 'inside' WHEN b.key <> ALL (a.path) THEN 'outside' END
        INTO verdict
        FROM geocordon.unit AS a, geocordon.unit AS b
        WHERE a.key = geocordon.region_key(part) AND b.key = geocordon.region_key(other);
    WHEN 'circle circle' THEN
        verdict := geocordon.judge_gap(ST_Distance(centre::geography, other_centre::geography) - radius_m, other_m);
    WHEN 'circle polygon' THEN
        verdict := geocordon.judge_by_circle(centre, radius_m, geocordon.flat_polygon((other ->> 'wkb')::geometry), 0);
    WHEN 'polygon circle' THEN
        shape := geocordon.flat_polygon((part ->> 'wkb')::geometry);
        verdict := geocordon.judge_gap(
            geocordon.gap_m(shape, geocordon.on_spheroid(geocordon.outline(shape)), 0, other_centre), other_m
        );
    WHEN 'polygon polygon' THEN
        shape := geocordon.flat_polygon((part ->> 'wkb')::geometry);
        other_shape := geocordon.flat_polygon((other ->> 'wkb')::geometry);
        verdict := CASE WHEN NOT ST_Intersects(shape, other_shape) THEN 'outside' WHEN ST_Covers(shape, other_shape) THEN 'inside' END;
    ELSE
    END CASE;
    RETURN least(verdict, CASE WHEN verdict IS NULL OR part @> '{"no_data": true}' THEN 'undetermined' END::geocordon.verdict);
END
$$;

-- The zone, for ground that is known to be in each of `ins` and in none of `outs`.
-- SQL's null means that it holds none of that ground, and JSON's true that it holds all of it.
CREATE FUNCTION geocordon.simplify(zone jsonb, ins jsonb[] DEFAULT '{}', outs jsonb[] DEFAULT '{}') RETURNS jsonb
LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
    -- Past this many comparisons, only equal parts are found.
    budget constant integer := 20000;
    parts jsonb[];
    leaves jsonb[];
    kept jsonb;
    holders jsonb[];
    hole jsonb;
    shell jsonb;
BEGIN
    IF zone = ANY (outs) THEN
        RETURN NULL;
    ELSIF zone = ANY (ins) THEN
        RETURN 'true';
    END IF;
    CASE zone ->> 'type'
    WHEN 'ring' THEN
        kept := geocordon.simplify(geocordon.ring_as_exclusion(zone), ins, outs);
        RETURN CASE WHEN kept = geocordon.ring_as_exclusion(zone) THEN zone ELSE kept END;
    WHEN 'union' THEN
        parts := ARRAY(
            SELECT part FROM jsonb_array_elements(zone -> 'parts') WITH ORDINALITY AS given (part, position)
            WHERE part - 'name' NOT IN (SELECT unnest(outs) - 'name')
            GROUP BY part ORDER BY min(position)
        );
        leaves := ARRAY(SELECT part FROM unnest(parts) AS part WHERE part ->> 'type' IN ('region', 'circle', 'polygon'));
        parts := array_remove(ARRAY(
            SELECT CASE
                WHEN part ->> 'type' NOT IN ('region', 'circle', 'polygon') THEN geocordon.simplify(part, ins, outs || leaves)
                WHEN (SELECT cardinality(leaves) * (cardinality(outs) + count(*)) BETWEEN 1 AND budget
                    FROM unnest(ins) AS holder, geocordon.outer_parts(holder)) THEN geocordon.simplify(part, ins, outs)
                ELSE part
            END
            FROM unnest(parts) AS part
        ), NULL);
        RETURN CASE WHEN 'true' = ANY (parts) THEN 'true' WHEN to_jsonb(parts) = zone -> 'parts' THEN zone
            WHEN cardinality(parts) < 2 THEN parts[1] ELSE jsonb_set(zone, '{parts}', to_jsonb(parts)) END;
    WHEN 'intersection' THEN
        parts := geocordon.members(zone, 'intersection');
        IF cardinality(parts) ^ 2 > budget THEN
            RETURN zone;
        END IF;
        FOR at IN 1 .. cardinality(parts) LOOP
            parts[at] := geocordon.simplify(parts[at], ins || array_remove(parts[:at - 1] || parts[at + 1:], 'true'), outs);
            IF parts[at] IS NULL THEN
                RETURN NULL;
            END IF;
        END LOOP;
        parts := array_remove(parts, 'true');
        RETURN CASE WHEN cardinality(parts) < 2 THEN coalesce(parts[1], 'true') ELSE jsonb_set(zone, '{parts}', to_jsonb(parts)) END;
    WHEN 'exclusion' THEN
        IF zone -> 'zone' ->> 'type' = 'exclusion' THEN
            RETURN geocordon.simplify(zone || jsonb_build_object('zone', zone -> 'zone' -> 'zone', 'without', jsonb_build_object(
                'type', 'union', 'parts',
                geocordon.members(zone -> 'zone' -> 'without', 'union') || geocordon.members(zone -> 'without', 'union')
            )), ins, outs);
        END IF;
        kept := geocordon.simplify(zone -> 'zone', ins, outs || geocordon.members(zone -> 'without', 'union'));
        IF kept IS NULL THEN
            RETURN NULL;
        END IF;
        holders := array_remove(geocordon.members(kept, 'intersection'), 'true');
        hole := geocordon.simplify(zone -> 'without', ins || holders, outs);
        IF hole IS NULL OR hole = 'true' THEN
            RETURN CASE WHEN hole IS NULL THEN kept END;
        END IF;
        -- What is left of A by "A except B" is A within B.
        shell := CASE WHEN hole ->> 'type' = 'ring' THEN geocordon.ring_as_exclusion(hole) ELSE hole END;
        IF shell ->> 'type' = 'exclusion' AND geocordon.simplify(shell -> 'zone', ins || holders, outs) = 'true' THEN
            parts := holders || (shell -> 'without');
            RETURN geocordon.simplify(jsonb_build_object('type', 'intersection', 'parts', parts), ins, outs);
        END IF;
        RETURN zone || jsonb_build_object('zone', CASE WHEN kept = 'true' THEN zone -> 'zone' ELSE kept END, 'without', hole);
    ELSE
        IF EXISTS (SELECT FROM unnest(outs) AS cut WHERE geocordon.judge_part(cut, zone) = 'inside') THEN
            RETURN NULL;
        END IF;
        FOREACH kept IN ARRAY ins LOOP
            CASE (
                SELECT CASE WHEN min(verdict) = max(verdict) THEN min(verdict) END
                FROM geocordon.outer_parts(kept) AS part, geocordon.judge_part(zone, part) AS verdict
            )
            WHEN 'outside' THEN RETURN NULL;
            WHEN 'inside' THEN RETURN 'true';
            ELSE
            END CASE;
        END LOOP;
        RETURN zone;
    END CASE;
END
$$;
