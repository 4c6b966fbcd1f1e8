-- name: SetTermBits :exec
INSERT INTO terms (tenant_id, term, block, bits)
SELECT @tenant_id, unnest(@terms::bigint[]), unnest(@blocks::bigint[]), unnest(@bits::bigint[])
ON CONFLICT (tenant_id, term, block) DO UPDATE SET bits = terms.bits | excluded.bits;

-- name: InsertTermRows :exec
INSERT INTO terms (tenant_id, term, block, bits)
SELECT @tenant_id, unnest(@terms::bigint[]), unnest(@blocks::bigint[]), unnest(@bits::bigint[]);

-- name: ListTermRows :many
SELECT found.* FROM (SELECT unnest(@terms::bigint[]) AS term, unnest(@blocks::bigint[]) AS block) AS wanted, LATERAL (
    SELECT term, block, bits FROM terms WHERE tenant_id = @tenant_id AND terms.term = wanted.term AND terms.block = wanted.block LIMIT 1
) AS found;

-- name: UpdateTermBits :exec
UPDATE terms SET bits = @bits WHERE tenant_id = @tenant_id AND term = @term AND block = @block;

-- name: DeleteTermRow :exec
DELETE FROM terms WHERE tenant_id = @tenant_id AND term = @term AND block = @block;

-- name: ListTermBlocks :many
-- The open block and the packs come with their cells in place of bits, and only if they may have the term. A pack has no block.
SELECT open_blocks.block, 0::bigint AS bits, open_blocks.cells FROM open_blocks
WHERE open_blocks.tenant_id = @tenant_id AND open_blocks.block <= @block AND position(int8send(@term::bigint) IN open_blocks.cells) > 0
  AND open_blocks.block = (SELECT max(newest.block) FROM open_blocks AS newest WHERE newest.tenant_id = @tenant_id)
UNION ALL (
    SELECT terms.block, terms.bits, NULL FROM terms
    WHERE terms.tenant_id = @tenant_id AND terms.term = @term AND terms.block <= @block ORDER BY terms.block DESC LIMIT @most
)
UNION ALL
SELECT -1, 0, pack.cells FROM unnest(@nodes::bigint[]) AS wanted, LATERAL (
    SELECT cells FROM term_packs
    WHERE term_packs.tenant_id = @tenant_id AND node = wanted AND position(int8send(@term::bigint) IN term_packs.cells) > 0 ORDER BY newest
) AS pack
ORDER BY 1 DESC;

-- name: ListTermsWithRows :many
SELECT wanted.term::bigint FROM (SELECT unnest(@terms::bigint[]) AS term) AS wanted
WHERE (SELECT true FROM terms WHERE terms.tenant_id = @tenant_id AND terms.term = wanted.term LIMIT 1);
