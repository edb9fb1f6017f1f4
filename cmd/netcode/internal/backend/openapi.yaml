openapi: 3.0.3
info:
  title: netcode backend
  description: Trades a player's JWT for a connect token, with which a libnetcode client joins a game server.
  version: "1"
paths:
  /v1/token:
    post:
      operationId: createToken
      summary: Get a connect token
      description: >-
        A token admits one connection and expires within seconds, so ask for one at each attempt to join. It holds that
        connection's keys: do not log or store it. The request has no body; an empty JSON object is also accepted.
      security:
        - jwt: []
      responses:
        "200":
          description: The token. It is JSON if the Accept header begins with application/json.
          headers:
            Netcode-Voucher:
              description: Present if the backend has a voucher key. The pages of each --origin can read it.
              schema: {$ref: "#/components/schemas/Voucher"}
          content:
            application/octet-stream:
              schema: {type: string, format: binary, minLength: 2048, maxLength: 2048}
            application/json:
              schema: {$ref: "#/components/schemas/Grant"}
        "400":
          description: "`malformed_request`: the body is not empty."
          content: &problem
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
        "401":
          description: >-
            `missing_jwt`, `malformed_jwt`, `bad_signature`, `expired_jwt`, or `bad_claims` for a subject, issuer, audience
            or time that is missing or wrong. Sign in again.
          headers:
            WWW-Authenticate:
              schema: {type: string}
          content: *problem
        "403":
          description: "`not_local`: the backend runs with --dev, and the request is from a web page or for another host."
          content: *problem
        "413":
          description: "`body_too_large`: the body is over 1,024 bytes."
          content: *problem
        "422":
          description: "`user_data_too_large`: the claims chosen for the user data take over 255 bytes as JSON."
          content: *problem
        "429":
          description: "`rate_limited`: this subject has asked too often, or this address has sent too many requests with no valid JWT."
          headers: &retry
            Retry-After:
              description: The seconds to wait.
              schema: {type: integer, minimum: 1}
          content: *problem
        "431":
          description: "`jwt_too_large`: the JWT is over 8,192 bytes. Headers of over 32 KiB get this status in plain text."
          content: *problem
        "500":
          description: "`internal_error`: the backend's log has the cause."
          content: *problem
        "503":
          description: "`no_server` if the fleet has none free, `allocator_failed` if Agones did not give an answer, or `store_failed` if the store did not."
          headers: *retry
          content: *problem
  /healthz:
    get:
      operationId: getHealth
      summary: See that the backend is serving
      responses:
        "200":
          description: It is. This does not depend on the issuer of JWTs, the store or the allocator.
          content:
            text/plain:
              schema: {type: string}
  /readyz:
    get:
      operationId: getReadiness
      summary: See that the backend can use its store and its allocator
      responses:
        "200":
          description: It could within the last second, or it has neither.
          content:
            text/plain:
              schema: {type: string}
        "503":
          description: "`store_failed` or `allocator_failed`: the backend's log has the cause."
          content: *problem
  /openapi.yaml:
    get:
      operationId: getOpenAPI
      summary: Get this document
      responses:
        "200":
          description: This document.
          content:
            application/yaml:
              schema: {type: object}
components:
  securitySchemes:
    jwt:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: It needs a subject and `exp`, and `iss` and `aud` if the backend was given them. If it was given no audience, it must have no `aud`.
  schemas:
    Grant:
      type: object
      required: [token, client_id, expires, servers]
      properties:
        token: {type: string, format: byte, description: The token's 2048 bytes in base64.}
        client_id: {type: string, pattern: "^[0-9]+$", description: An unsigned 64-bit number in decimal.}
        expires: {type: string, format: date-time}
        servers:
          type: array
          description: The addresses that the client will try, in order.
          minItems: 1
          maxItems: 32
          items: {type: string, example: "203.0.113.7:40000"}
        voucher: {$ref: "#/components/schemas/Voucher"}
    Voucher:
      type: string
      description: >-
        What a browser shows to `netcode gateway`, to reach the token's servers. Other clients ignore it. It is a JWT, signed
        with HS256 under the 32 bytes of the voucher key. Its `aud` is netcode-gateway, its `exp` is the token's, and its
        `servers` is a list of the token's addresses, such as "203.0.113.7:40000" or "[2001:db8::7]:40000".
    Problem:
      type: object
      description: A refusal, in the form of RFC 9457.
      required: [status, title, reason, detail]
      properties:
        status: {type: integer}
        title: {type: string}
        reason: {type: string, description: A word for programs. Each response lists its own.}
        detail: {type: string, description: A sentence for people.}
