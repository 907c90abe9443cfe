openapi: 3.1.0
info:
  title: Afterimage
  version: '1'
  description: >-
    Loads, queries and deltas of one warehouse. The read-only token reaches every GET, and nothing else.
    A parameter that is not listed is refused.
  license: {name: Apache-2.0, identifier: Apache-2.0}
security:
  - token: []
paths:
  /health:
    get:
      operationId: readHealth
      summary: Whether the server and its database answer
      security: []
      responses:
        '200':
          description: They do.
          content:
            application/json:
              schema: {type: object, properties: {status: {const: up}}}
        default: {$ref: '#/components/responses/Problem'}
  /metrics:
    get:
      operationId: readMetrics
      summary: Metrics for Prometheus
      responses:
        '200':
          description: The text format.
          content:
            text/plain: {}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/openapi.json:
    get:
      operationId: describe
      summary: This description
      responses:
        '200':
          description: OpenAPI 3.1.
          content:
            application/json:
              schema: {type: object}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects:
    get:
      operationId: listObjects
      summary: All stores and cubes, by name
      responses:
        '200':
          description: Their definitions.
          content:
            application/json:
              schema: {type: array, items: {$ref: '#/components/schemas/Definition'}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}:
    get:
      operationId: readObject
      summary: One store or cube
      parameters:
        - $ref: '#/components/parameters/object'
      responses:
        '200':
          description: Its definition.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Definition'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}/status:
    get:
      operationId: readStatus
      summary: What it holds, what waits and who lags
      parameters:
        - $ref: '#/components/parameters/object'
      responses:
        '200':
          description: Its status.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Status'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}/rows:
    get:
      operationId: readRows
      summary: Rows in key order
      parameters:
        - $ref: '#/components/parameters/object'
        - {name: as_of, in: query, schema: {type: integer, minimum: 0}, description: "As they were after this request."}
        - $ref: '#/components/parameters/where'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/format'
      responses:
        '200': {$ref: '#/components/responses/Rows'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}/changes:
    get:
      operationId: readChanges
      summary: Images of the change log
      parameters:
        - $ref: '#/components/parameters/object'
        - {name: from, in: query, schema: {type: integer, minimum: 0}, description: "From this request on."}
        - {name: to, in: query, schema: {type: integer, minimum: 0}, description: "Up to and including this request."}
        - {name: net, in: query, schema: {type: boolean}, description: "Only each key's net change."}
        - $ref: '#/components/parameters/where'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/format'
      responses:
        '200': {$ref: '#/components/responses/Rows'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}/query:
    get:
      operationId: query
      summary: Sums over a cube or a store
      parameters:
        - $ref: '#/components/parameters/object'
        - {name: by, in: query, schema: {type: array, items: {type: string}}, description: "Fields, or such as due.month and customer.region."}
        - {name: figures, in: query, schema: {type: array, items: {type: string}}, description: "All by default; count is the number of source rows."}
        - {name: calculate, in: query, schema: {type: array, items: {type: string}}, description: "NAME=FORMULA, over the sums of each row."}
        - {name: having, in: query, schema: {type: string}, description: "Only the rows whose sums meet this condition."}
        - {name: sort, in: query, schema: {type: array, items: {type: string}}, description: "Columns; with a minus before it, largest first."}
        - {name: top, in: query, schema: {type: integer, minimum: 0}, description: "The first rows of the sort, or else those with most of the first figure."}
        - {name: totals, in: query, schema: {type: boolean}, description: "End with a total for each unit."}
        - {name: key_date, in: query, schema: {type: string, format: date}, description: "The day on which attributes and rates are read."}
        - {name: language, in: query, schema: {type: string}, description: "The language of texts."}
        - {name: convert, in: query, schema: {type: array, items: {type: string}}, description: "UNIT or FIELD=UNIT, to convert the figures into."}
        - {name: rates, in: query, schema: {type: string}, description: "The rates to convert by."}
        - {name: rate_date, in: query, schema: {type: string}, description: "The date field at whose rate each fact is converted."}
        - $ref: '#/components/parameters/where'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/format'
      responses:
        '200': {$ref: '#/components/responses/Rows'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}/records:
    post:
      operationId: postRecords
      summary: Load and activate a few records, in real time
      description: >-
        The answer comes once the records are durable and visible. Posts that arrive together share one load and
        one activation, and so one receipt. A post with an id has a load of its own.
      parameters:
        - $ref: '#/components/parameters/object'
        - $ref: '#/components/parameters/id'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - {$ref: '#/components/schemas/Record'}
                - {type: array, items: {$ref: '#/components/schemas/Record'}}
          application/x-ndjson: {}
      responses:
        '200': {$ref: '#/components/responses/Receipt'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}/loads:
    post:
      operationId: loadFile
      summary: Load a file, as one request
      parameters:
        - $ref: '#/components/parameters/object'
        - {name: name, in: query, schema: {type: string}, description: "What messages call the file. Its ending tells the format."}
        - {name: activate, in: query, schema: {type: boolean}, description: "Activate at once. If that is refused, the load is withdrawn."}
        - {name: snapshot, in: query, schema: {type: boolean}, description: "Keys that the file lacks are deleted."}
        - {name: slice, in: query, schema: {type: string}, description: "Confines the snapshot to the rows that meet this condition."}
        - $ref: '#/components/parameters/allow_mass_delete'
        - $ref: '#/components/parameters/id'
        - {name: again, in: query, schema: {type: boolean}, description: "Add the file to sums although it was loaded before."}
        - {name: replace, in: query, schema: {type: integer, minimum: 0}, description: "Take the place of this load."}
        - {name: zone, in: query, schema: {type: string}, description: "The zone of timestamps with no offset; UTC by default."}
        - {name: format, in: query, schema: {enum: [csv, tsv, fixed, xlsx, json, jsonl, xml, parquet]}, description: "By default what the name or a JSON content type shows, else csv."}
        - {name: encoding, in: query, schema: {type: string}, description: "UTF-8 by default."}
        - {name: sheet, in: query, schema: {type: string}, description: "The sheet of a workbook, by name or number."}
        - {name: layout, in: query, schema: {type: string}, description: "The columns of a fixed-width file, such as id:6,name:20."}
        - {name: records, in: query, schema: {type: string}, description: "Where the records of JSON or XML stand, such as data/orders."}
        - {name: ignore, in: query, schema: {type: string}, description: "Columns to skip, with commas between them."}
        - {name: separator, in: query, schema: {type: string}, description: "A character, or the word tab."}
        - {name: decimal_mark, in: query, schema: {enum: ['.', ',']}, description: "Settles a number such as 1,234."}
        - {name: date_order, in: query, schema: {enum: [dmy, mdy]}, description: "Settles a date such as 01/02/2024."}
      requestBody:
        required: true
        description: The file itself, in any format that the load command reads.
        content:
          '*/*': {}
      responses:
        '200': {$ref: '#/components/responses/Receipt'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}/activate:
    post:
      operationId: activate
      summary: Activate the waiting loads
      parameters:
        - $ref: '#/components/parameters/object'
        - $ref: '#/components/parameters/allow_mass_delete'
      responses:
        '200': {$ref: '#/components/responses/Receipt'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}/subscribers/{subscriber}:
    delete:
      operationId: dropSubscriber
      summary: Forget a subscriber
      parameters:
        - $ref: '#/components/parameters/object'
        - $ref: '#/components/parameters/subscriber'
      responses:
        '204': {description: It no longer holds back a purge.}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}/subscribers/{subscriber}/delta:
    post:
      operationId: readDelta
      summary: All images that a subscriber has not acknowledged
      description: >-
        The first call makes the subscriber, and brings the current rows as new images. Until they are
        acknowledged, the same images come again, followed by anything newer.
      parameters:
        - $ref: '#/components/parameters/object'
        - $ref: '#/components/parameters/subscriber'
        - $ref: '#/components/parameters/format'
      responses:
        '200':
          description: The images. A connection that breaks off has not brought them all.
          headers:
            Afterimage-Position:
              description: Where the delta ends; acknowledge this.
              required: true
              schema: {type: integer}
            Afterimage-After:
              description: The acknowledged position that it follows. A first delta has none.
              schema: {type: integer}
          content:
            application/json:
              schema: {type: array, items: {$ref: '#/components/schemas/Record'}}
            text/csv: {}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}/subscribers/{subscriber}/acknowledge:
    post:
      operationId: acknowledge
      summary: Move a subscriber past a delta
      parameters:
        - $ref: '#/components/parameters/object'
        - $ref: '#/components/parameters/subscriber'
        - {name: position, in: query, required: true, schema: {type: integer, minimum: 0}, description: "The delta's Afterimage-Position."}
      responses:
        '204': {description: 'The subscriber is at that position, or was past it already.'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/objects/{object}/subscribers/{subscriber}/seek:
    post:
      operationId: seek
      summary: Move a subscriber to a position, forwards or back
      parameters:
        - $ref: '#/components/parameters/object'
        - $ref: '#/components/parameters/subscriber'
        - {name: position, in: query, required: true, schema: {type: integer, minimum: 0}, description: "An earlier delta's Afterimage-Position."}
      responses:
        '204': {description: Its next delta follows that position.}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/requests:
    get:
      operationId: listRequests
      summary: The latest requests, by falling id
      parameters:
        - {name: object, in: query, schema: {type: string}, description: "Only those of this store or cube."}
        - {name: before, in: query, schema: {type: integer, minimum: 0}, description: "Only ids below this one, for the next page."}
        - $ref: '#/components/parameters/page'
      responses:
        '200':
          description: A page of them.
          content:
            application/json:
              schema: {type: array, items: {$ref: '#/components/schemas/Request'}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/chains:
    get:
      operationId: listChains
      summary: Each chain's last run and next due time
      responses:
        '200':
          description: By name.
          content:
            application/json:
              schema: {type: array, items: {$ref: '#/components/schemas/Chain'}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/chains/{chain}/runs:
    get:
      operationId: listRuns
      summary: A chain's latest runs
      parameters:
        - $ref: '#/components/parameters/chain'
        - $ref: '#/components/parameters/page'
      responses:
        '200':
          description: Newest first.
          content:
            application/json:
              schema: {type: array, items: {$ref: '#/components/schemas/Run'}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: runChain
      summary: Start a chain
      description: A chain that is running is refused as BUSY. The run goes on if the caller leaves.
      parameters:
        - $ref: '#/components/parameters/chain'
        - {name: resume, in: query, schema: {type: boolean}, description: "Carry over the steps that succeeded in the last run."}
        - {name: wait, in: query, schema: {type: boolean}, description: "Answer when the run has ended."}
      responses:
        '200':
          description: The run has ended; its state says how.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Report'}
        '202':
          description: The run has started; Location leads to it.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Report'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/runs/{run}:
    get:
      operationId: readRun
      summary: One run with its steps
      parameters:
        - {name: run, in: path, required: true, schema: {type: integer}}
      responses:
        '200':
          description: As it stands.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Report'}
        default: {$ref: '#/components/responses/Problem'}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    object: {name: object, in: path, required: true, schema: {type: string}}
    chain: {name: chain, in: path, required: true, schema: {type: string}}
    subscriber: {name: subscriber, in: path, required: true, schema: {type: string}}
    where: {name: where, in: query, schema: {type: string}, description: A SQL condition over the object's fields.}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 0}, description: All by default.}
    page: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    format: {name: format, in: query, schema: {enum: [json, csv], default: json}}
    id:
      name: id
      in: query
      schema: {type: string, maxLength: 200}
      description: Nothing is done if a standing load has this id, so a retry is safe.
    allow_mass_delete:
      name: allow_mass_delete
      in: query
      schema: {type: boolean}
      description: Lets a snapshot be empty, or delete more than half of its rows.
  responses:
    Rows:
      description: The result, streamed. A connection that breaks off has not brought it all.
      content:
        application/json:
          schema: {type: array, items: {$ref: '#/components/schemas/Record'}}
        text/csv: {}
    Receipt:
      description: The requests have committed.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Receipt'}
    Problem:
      description: Nothing was changed, unless the code is OUTCOME_UNKNOWN or INTERNAL_ERROR.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Problem'}
  schemas:
    Problem:
      type: object
      properties:
        code: {type: string, description: A stable name for the cause.}
        message: {type: string}
    Record:
      type: object
      description: Values by field name. An image also has _request, _package, _record and _recordmode.
      properties:
        _recordmode: {enum: ['', 'N', A, X, D, R, null]}
      additionalProperties: {type: [string, number, boolean, 'null']}
    Definition:
      type: object
      properties:
        name: {type: string}
        type: {enum: [standard, write-optimized, direct-update, cube]}
        label: {type: [string, 'null']}
        fields:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              role: {type: string}
              type: {type: string}
              update: {enum: [overwrite, sum, min, max]}
              unit: {type: [string, 'null']}
              label: {type: [string, 'null']}
        model: {type: string, description: The whole definition as a model file; for master data that of its characteristic.}
    Status:
      type: object
      properties:
        object: {type: string}
        type: {type: string}
        rows: {type: integer}
        waiting_loads: {type: integer}
        waiting_records: {type: integer}
        last_request: {type: [integer, 'null']}
        subscribers:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              acknowledged: {type: [integer, 'null'], description: The last request that it acknowledged.}
              pending_images: {type: integer}
              is_transfer: {type: boolean}
    Receipt:
      type: object
      properties:
        requests: {type: array, items: {$ref: '#/components/schemas/Request'}}
        repeated: {type: boolean, description: 'Nothing was done, because a standing load has the id.'}
    Request:
      type: object
      properties:
        id: {type: integer}
        object: {type: string}
        kind: {type: string}
        state: {enum: [waiting, done, rolled-back, replaced]}
        records: {type: integer}
        counts:
          type: [object, 'null']
          properties:
            added: {type: integer}
            changed: {type: integer}
            deleted: {type: integer}
            unchanged: {type: integer}
            stale: {type: integer}
        activation: {type: [integer, 'null'], description: The request that activated this load.}
        target: {type: [integer, 'null'], description: The request that it rolled back or replaced.}
        load_id: {type: [string, 'null']}
        detail: {type: string}
        started: {type: string, format: date-time}
        committed: {type: string, format: date-time}
    Chain:
      type: object
      properties:
        name: {type: string}
        schedule: {type: [string, 'null'], description: The cron expression and its zone.}
        next_due: {type: [string, 'null'], format: date-time}
        last_run: {$ref: '#/components/schemas/Run'}
    Run:
      type: [object, 'null']
      properties:
        id: {type: integer}
        chain: {type: string}
        state: {enum: [running, succeeded, failed, interrupted]}
        trigger: {enum: [manual, schedule, file, chain]}
        resumes: {type: [integer, 'null'], description: The run whose finished steps it carried over.}
        parent: {type: [integer, 'null'], description: The run whose step started it.}
        started: {type: string, format: date-time}
        ended: {type: [string, 'null'], format: date-time}
        error: {type: [string, 'null']}
        webhook: {type: [string, 'null'], description: What became of the call to the webhook.}
    Report:
      type: object
      properties:
        run: {$ref: '#/components/schemas/Run'}
        steps:
          type: array
          items:
            type: object
            properties:
              run: {type: integer}
              step: {type: string}
              kind: {type: string}
              target: {type: [string, 'null']}
              state: {enum: [waiting, running, succeeded, failed, skipped, interrupted]}
              carried_over: {type: boolean}
              attempts: {type: integer}
              started: {type: [string, 'null'], format: date-time}
              ended: {type: [string, 'null'], format: date-time}
              requests: {type: array, items: {$ref: '#/components/schemas/Request'}}
              child_run: {type: [integer, 'null']}
              message: {type: [string, 'null']}
