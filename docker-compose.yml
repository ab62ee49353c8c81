# echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env
# docker compose up --build
#
# Any other setting of docs/self-hosting.md goes in .env too.
services:
  app:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: postgres://planroom@database/planroom
      # Apart from the address, where some characters would have to be escaped.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      # The same port inside and out, so that the printed links are right.
      PORT: ${PORT:-3000}
      HOST: 0.0.0.0
    # In .env, HOST says where the port is published. HOST=0.0.0.0 lets teammates in.
    ports:
      - "${HOST:-127.0.0.1}:${PORT:-3000}:${PORT:-3000}"
    healthcheck:
      test:
        - CMD
        - node
        - -e
        - fetch("http://127.0.0.1:${PORT:-3000}/api/health").then((reply) => process.exit(Number(!reply.ok)))
      interval: 10s
      timeout: 5s
      start_period: 60s
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: planroom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays shut while the image is still creating the database.
      test: pg_isready -h 127.0.0.1 -U planroom
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  database:
