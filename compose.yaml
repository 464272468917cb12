# A team server. Put POSTGRES_PASSWORD and HOOKSCOPE_PUBLIC_URL in .env, and a TLS proxy in front: docs/operations.md.
services:
  hookscope:
    build: .
    init: true
    restart: unless-stopped
    # Every variable in .env reaches the server, so further settings go there too.
    env_file: .env
    environment:
      HOOKSCOPE_DATABASE_URL: postgresql://hookscope@postgres:5432/hookscope
      # Apart from the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      HOOKSCOPE_PUBLIC_URL: ${HOOKSCOPE_PUBLIC_URL:?set it in .env to the address that people use}
      # The host's proxy arrives from Docker's network, and nothing else can. If you publish the port beyond
      # 127.0.0.1, set this in .env to your proxy's address.
      HOOKSCOPE_TRUSTED_PROXIES: ${HOOKSCOPE_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    ports:
      - 127.0.0.1:4747:4747
    volumes:
      - home:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: hookscope
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=hookscope"]
      interval: 2s
      retries: 30

volumes:
  home:
  postgres:
