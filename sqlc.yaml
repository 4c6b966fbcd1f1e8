version: "2"
sql:
  # The record itself: tenants, members, the log and its receipts. Every transaction has these.
  - &queries
    engine: postgresql
    schema: db/migrations
    queries: queries
    gen:
      go: &go
        package: store
        out: db/store
        sql_package: pgx/v5
        emit_pointers_for_null_types: true
        omit_unused_structs: true
        omit_sqlc_version: true
        query_parameter_limit: 3
        rename: { pile: Group, piles: Groups } # The inbox's groups, as format 1 named them.
        overrides:
          - { db_type: uuid, go_type: github.com/google/uuid.UUID }
          - { db_type: uuid, nullable: true, go_type: { import: github.com/google/uuid, type: UUID, pointer: true } }
          - { db_type: timestamptz, go_type: time.Time }
          - { db_type: timestamptz, nullable: true, go_type: { import: time, type: Time, pointer: true } }
          - { column: tenants.id, go_type: github.com/counterfoil-app/counterfoil/db/id.Tenant }
          - { column: "*.tenant_id", go_type: github.com/counterfoil-app/counterfoil/db/id.Tenant }
          - { column: actions.id, go_type: github.com/counterfoil-app/counterfoil/db/id.Action }
          - { column: "*.action_id", go_type: github.com/counterfoil-app/counterfoil/db/id.Action }
          - { column: members.id, go_type: github.com/counterfoil-app/counterfoil/db/id.Member }
          - { column: "*.member_id", go_type: github.com/counterfoil-app/counterfoil/db/id.Member }
          - { column: api_keys.id, go_type: github.com/counterfoil-app/counterfoil/db/id.Key }
          - { column: span_notes.key_id, go_type: github.com/counterfoil-app/counterfoil/db/id.Key }
          - { column: elevations.id, go_type: github.com/counterfoil-app/counterfoil/db/id.Elevation }
          - { column: "*.elevation_id", go_type: github.com/counterfoil-app/counterfoil/db/id.Elevation }
          - { column: events.envelope, go_type: github.com/counterfoil-app/counterfoil/db/packed.Bytes }
          - { column: events.summary, go_type: github.com/counterfoil-app/counterfoil/db/packed.Bytes }
          - { column: events.operational, go_type: github.com/counterfoil-app/counterfoil/db/packed.Bytes }
          - { column: events.appendix, go_type: github.com/counterfoil-app/counterfoil/db/packed.Bytes }
          - { column: personal_parts.content, go_type: github.com/counterfoil-app/counterfoil/db/packed.Bytes }
          - { column: api_keys.made_by, go_type: { import: github.com/counterfoil-app/counterfoil/db/id, type: Member, pointer: true } }
          - { column: elevations.decided_by, go_type: { import: github.com/counterfoil-app/counterfoil/db/id, type: Member, pointer: true } }

  # A feature's own tables. Whoever reads or writes them imports its package.
  - { <<: *queries, queries: queries/access, gen: { go: { <<: *go, package: accessdb, out: db/store/accessdb } } }
  - { <<: *queries, queries: queries/audit, gen: { go: { <<: *go, package: auditdb, out: db/store/auditdb } } }
  - { <<: *queries, queries: queries/cases, gen: { go: { <<: *go, package: casesdb, out: db/store/casesdb } } }
  - { <<: *queries, queries: queries/checks, gen: { go: { <<: *go, package: checksdb, out: db/store/checksdb } } }
  - { <<: *queries, queries: queries/commitments, gen: { go: { <<: *go, package: commitmentsdb, out: db/store/commitmentsdb } } }
  - { <<: *queries, queries: queries/corrections, gen: { go: { <<: *go, package: correctionsdb, out: db/store/correctionsdb } } }
  - { <<: *queries, queries: queries/gate, gen: { go: { <<: *go, package: gatedb, out: db/store/gatedb } } }
  - { <<: *queries, queries: queries/inbox, gen: { go: { <<: *go, package: inboxdb, out: db/store/inboxdb } } }
  - { <<: *queries, queries: queries/imports, gen: { go: { <<: *go, package: importsdb, out: db/store/importsdb } } }
  - { <<: *queries, queries: queries/operating, gen: { go: { <<: *go, package: operatingdb, out: db/store/operatingdb } } }
  - { <<: *queries, queries: queries/overview, gen: { go: { <<: *go, package: overviewdb, out: db/store/overviewdb } } }
  - { <<: *queries, queries: queries/people, gen: { go: { <<: *go, package: peopledb, out: db/store/peopledb } } }
  - { <<: *queries, queries: queries/proofs, gen: { go: { <<: *go, package: proofsdb, out: db/store/proofsdb } } }
  - { <<: *queries, queries: queries/retention, gen: { go: { <<: *go, package: retentiondb, out: db/store/retentiondb } } }
  - { <<: *queries, queries: queries/search, gen: { go: { <<: *go, package: searchdb, out: db/store/searchdb } } }
  - { <<: *queries, queries: queries/statements, gen: { go: { <<: *go, package: statementsdb, out: db/store/statementsdb } } }
  - { <<: *queries, queries: queries/tools, gen: { go: { <<: *go, package: toolsdb, out: db/store/toolsdb } } }
  - { <<: *queries, queries: queries/webhooks, gen: { go: { <<: *go, package: webhooksdb, out: db/store/webhooksdb } } }
