version: "2"

run:
  build-tags: [browser, citus, faults, peers]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    depguard:
      rules:
        # Imports point down: cmd, handlers, web, receipts, access, db.
        db:
          list-mode: lax
          files: ["${base-path}/db/**", "!$test"]
          allow:
            - github.com/counterfoil-app/counterfoil/db
            - github.com/counterfoil-app/counterfoil/access/fault
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/ }]
        access:
          list-mode: lax
          files: ["${base-path}/access/**", "!$test"]
          allow:
            - github.com/counterfoil-app/counterfoil/access
            - github.com/counterfoil-app/counterfoil/db
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/ }]
        role:
          list-mode: lax
          files: ["${base-path}/access/role/**", "!$test"]
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/ }]
        web:
          list-mode: lax
          files: ["${base-path}/web/**", "!$test"]
          allow:
            - github.com/counterfoil-app/counterfoil/web
            - github.com/counterfoil-app/counterfoil/static
            - github.com/counterfoil-app/counterfoil/receipts
            - github.com/counterfoil-app/counterfoil/access
            - github.com/counterfoil-app/counterfoil/db
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/ }]
        handlers:
          list-mode: lax
          files: ["${base-path}/handlers/**", "!$test"]
          deny:
            - pkg: github.com/counterfoil-app/counterfoil/cmd
        # The core and the packages beside it touch no database.
        pure:
          list-mode: lax
          files: ["${base-path}/receipts/*.go", "${base-path}/receipts/{calls,client,doc,input,listed,personal,stored/recording,replies,rewrite,scrub}/**", "!$test"]
          allow:
            - github.com/counterfoil-app/counterfoil/receipts$
            - github.com/counterfoil-app/counterfoil/receipts/calls
            - github.com/counterfoil-app/counterfoil/receipts/client
            - github.com/counterfoil-app/counterfoil/receipts/doc
            - github.com/counterfoil-app/counterfoil/receipts/input
            - github.com/counterfoil-app/counterfoil/receipts/listed
            - github.com/counterfoil-app/counterfoil/receipts/personal
            - github.com/counterfoil-app/counterfoil/receipts/replies
            - github.com/counterfoil-app/counterfoil/receipts/rewrite
            - github.com/counterfoil-app/counterfoil/receipts/scrub
            - github.com/counterfoil-app/counterfoil/receipts/stored$
            - github.com/counterfoil-app/counterfoil/receipts/stored/internal
            - github.com/counterfoil-app/counterfoil/access/fault
            - github.com/counterfoil-app/counterfoil/access/mailbox
            - github.com/counterfoil-app/counterfoil/access/role
            - github.com/counterfoil-app/counterfoil/db/id
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/ }]
        # What writes does not know how things are shown.
        below-use-cases:
          list-mode: lax
          files: ["${base-path}/receipts/{stored/ledger,catalogue,stored/search}/**", "!$test"]
          deny:
            - pkg: github.com/counterfoil-app/counterfoil/receipts/stored/view
            - pkg: github.com/counterfoil-app/counterfoil/receipts/browse
            - pkg: github.com/counterfoil-app/counterfoil/receipts/cite
            - pkg: github.com/counterfoil-app/counterfoil/receipts/people
        # A use case may import what all of them share, and another use case only if a rule below lets it.
        receipts:
          list-mode: lax
          files: ["${base-path}/receipts/**", "!$test"]
          allow:
            - github.com/counterfoil-app/counterfoil/access
            - github.com/counterfoil-app/counterfoil/db
            - github.com/counterfoil-app/counterfoil/receipts$
            - github.com/counterfoil-app/counterfoil/receipts/advice
            - github.com/counterfoil-app/counterfoil/receipts/browse
            - github.com/counterfoil-app/counterfoil/receipts/calls
            - github.com/counterfoil-app/counterfoil/receipts/cases
            - github.com/counterfoil-app/counterfoil/receipts/catalogue
            - github.com/counterfoil-app/counterfoil/receipts/checks
            - github.com/counterfoil-app/counterfoil/receipts/cite
            - github.com/counterfoil-app/counterfoil/receipts/client
            - github.com/counterfoil-app/counterfoil/receipts/commitments/deal
            - github.com/counterfoil-app/counterfoil/receipts/commitments/httpsig
            - github.com/counterfoil-app/counterfoil/receipts/corrections
            - github.com/counterfoil-app/counterfoil/receipts/doc
            - github.com/counterfoil-app/counterfoil/receipts/gate
            - github.com/counterfoil-app/counterfoil/receipts/input
            - github.com/counterfoil-app/counterfoil/receipts/imports/dialects
            - github.com/counterfoil-app/counterfoil/receipts/imports/sheet
            - github.com/counterfoil-app/counterfoil/receipts/listed
            - github.com/counterfoil-app/counterfoil/receipts/people
            - github.com/counterfoil-app/counterfoil/receipts/personal
            - github.com/counterfoil-app/counterfoil/receipts/proofs
            - github.com/counterfoil-app/counterfoil/receipts/replies
            - github.com/counterfoil-app/counterfoil/receipts/rewrite
            - github.com/counterfoil-app/counterfoil/receipts/scrub
            - github.com/counterfoil-app/counterfoil/receipts/slack
            - github.com/counterfoil-app/counterfoil/receipts/stored
            - github.com/counterfoil-app/counterfoil/receipts/webhooks
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/ }]
        who-imports-cases:
          list-mode: lax
          files: ["${base-path}/receipts/**", "!${base-path}/receipts/{cases,retention}/**", "!$test"]
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/receipts/cases }]
        who-imports-checks:
          list-mode: lax
          files: ["${base-path}/receipts/**", "!${base-path}/receipts/{checks,inbox,settings}/**", "!$test"]
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/receipts/checks }]
        who-imports-corrections:
          list-mode: lax
          files: ["${base-path}/receipts/**", "!${base-path}/receipts/{corrections,cases}/**", "!$test"]
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/receipts/corrections }]
        who-imports-gate:
          list-mode: lax
          files: ["${base-path}/receipts/**", "!${base-path}/receipts/{gate,commitments,webhooks}/**", "!$test"]
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/receipts/gate }]
        who-imports-proofs:
          list-mode: lax
          files: ["${base-path}/receipts/**", "!${base-path}/receipts/{proofs,audit}/**", "!$test"]
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/receipts/proofs }]
        who-imports-webhooks:
          list-mode: lax
          files: ["${base-path}/receipts/**", "!${base-path}/receipts/{webhooks,settings}/**", "!$test"]
          deny: [{ pkg: github.com/counterfoil-app/counterfoil/receipts/webhooks }]
    forbidigo:
      forbid:
        - pattern: ^view\.ForWork$
          msg: it opens stored text for no reader; ask with stored.Ask, get a reader's copy from view, or add the file to the list below
        - pattern: ^view\.(Own|Published)$
          msg: it asks the table of rights nothing; add the file to the list below
        - pattern: ^(journal\.(ReadSubject|ReadSlice|WordsOf)|files\.Load)$
          msg: it gives stored bytes; read through the ledger, which gives stored.Text
    lll:
      line-length: 160
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: strict
    presets: [std-error-handling]
    rules:
      # The files that may open stored text for work: the gate's rules, the question to a provider, a commitment's signed terms,
      # the directory of people and their mail, the search for someone to erase, the guess at a tool, and what is said again in a new event.
      - { linters: [forbidigo], text: 'view\.ForWork', path: '^receipts/(gate/real_values|checks/question|commitments/(load|receipt|erase))\.go$' }
      - { linters: [forbidigo], text: 'view\.ForWork', path: '^receipts/(people/(follow|letters|recognise)|retention/(applicant|erasure|learn|proposals|redact))\.go$' }
      - { linters: [forbidigo], text: 'view\.ForWork', path: '^receipts/(tools/propose|inbox/act|corrections/review)\.go$' }
      - { linters: [forbidigo], text: 'view\.Own', path: '^receipts/(cases/(person|link)|gate/(consent_view|decisions_view))\.go$' }
      - { linters: [forbidigo], text: 'view\.Published', path: '^receipts/(cases/replies|gate/policy|statements/read)\.go$' }
      # A proof needs exact bytes, of the parts that view.Disclose names. So does evidence that a redaction sets aside.
      - { linters: [forbidigo], text: 'journal\.|files\.Load', path: '^receipts/(stored/ledger/|proofs/|retention/redact\.go$)' }
      - { linters: [lll], source: '`json:.* missing:"' } # A tag that holds a form's sentence cannot be wrapped.
      - { linters: [forbidigo], path: _test\.go$ }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/counterfoil-app/counterfoil]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
