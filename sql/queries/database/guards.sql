-- For each foreign key and each table's triggers, the statement that lifts it and the one that puts it back.
SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
FROM pg_constraint
WHERE connamespace = 'geocordon'::regnamespace AND contype = 'f'
UNION ALL
SELECT format('ALTER TABLE %s DISABLE TRIGGER USER', oid::regclass),
       format('ALTER TABLE %s ENABLE TRIGGER USER', oid::regclass)
FROM pg_class
WHERE relnamespace = 'geocordon'::regnamespace AND relkind = 'r' AND relhastriggers
