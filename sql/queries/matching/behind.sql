-- The incidents whose latest list was made from other versions of the registers than today's.
SELECT incident
FROM api.versions
JOIN geocordon.version USING (key)
WHERE is_latest AND registers IS DISTINCT FROM (
    SELECT jsonb_object_agg(name, register.version) FROM geocordon.register
    WHERE register.key = ANY (geocordon.register_keys(ARRAY(SELECT jsonb_array_elements_text(plan -> 'registers'))))
)
