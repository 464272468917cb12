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
      # The host's proxy arrives from the gateway of the network below. For a proxy on another machine, set this in
      # .env to its address.
      HOOKSCOPE_TRUSTED_PROXIES: ${HOOKSCOPE_TRUSTED_PROXIES:-${HOOKSCOPE_SUBNET:-10.247.47.0/28}}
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

networks:
  default:
    ipam:
      config:
        # Fixed, so that it can be trusted and no other private range is. If it is taken, set another in .env.
        - subnet: ${HOOKSCOPE_SUBNET:-10.247.47.0/28}

volumes:
  home:
  postgres:
