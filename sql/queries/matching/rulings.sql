SELECT first_key, second_key, first.name, second.name, CASE WHEN is_same THEN 'same' ELSE 'different' END,
    evidence, actor, ruled_at
FROM geocordon.duplicate_ruling
JOIN geocordon.site AS first ON first.key = first_key
JOIN geocordon.site AS second ON second.key = second_key
WHERE ARRAY[first.register_key, second.register_key] && CAST(:registers AS integer[])
ORDER BY ruled_at DESC, first_key, second_key
