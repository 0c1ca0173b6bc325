-- name: SweepUploads :execrows
DELETE FROM media WHERE source_id IS NULL AND note_id IS NULL;
