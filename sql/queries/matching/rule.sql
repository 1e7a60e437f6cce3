INSERT INTO geocordon.duplicate_ruling (first_key, second_key, is_same, evidence, actor)
VALUES (:first, :second, :same, :evidence, :actor)
