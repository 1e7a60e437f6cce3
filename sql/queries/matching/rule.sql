INSERT INTO geocordon.duplicate_ruling VALUES (:first, :second, :same)
ON CONFLICT (first_key, second_key) DO UPDATE SET is_same = excluded.is_same
