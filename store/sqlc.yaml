version: "2"
sql:
  - engine: sqlite
    schema: migrations
    queries: queries
    gen:
      go:
        package: db
        out: db
        omit_sqlc_version: true
        omit_unused_structs: true
        query_parameter_limit: 3
