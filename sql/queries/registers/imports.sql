-- The fields of gis.registers.PastImport, newest first.
SELECT import.key, register.name, import.file_name, at, actor, firms,
    coalesce(lines -> CAST(:language AS text), lines -> 'en')
FROM geocordon.import
JOIN geocordon.register ON register.key = import.register_key
WHERE register.key = ANY(CAST(:registers AS integer[])) OR import.key = :number
ORDER BY import.key DESC
