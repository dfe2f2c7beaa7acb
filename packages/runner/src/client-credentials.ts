import type { X509Certificate } from 'node:crypto'
import { checkServerIdentity, type TLSSocket } from 'node:tls'
import grpc from '@grpc/grpc-js'
import type { ConnectOptions } from './connect.ts'
import { parseAuthorities, reasonToRefuse } from './peer-trust.ts'

type ConnectorArguments = Parameters<grpc.ChannelCredentials['_createSecureConnector']>

/** gRPC's own TLS, with the server judged by `reasonToRefuse` before any call is sent. */
export class ClientCredentials extends grpc.ChannelCredentials {
  readonly #tls: grpc.ChannelCredentials
  readonly #authorities: X509Certificate[]

  constructor({ ca, cert, key }: NonNullable<ConnectOptions['tls']>) {
    super()
    const bytes = (pem: string | Uint8Array | undefined) => (pem === undefined ? null : Buffer.from(pem))
    try {
      this.#authorities = parseAuthorities(Buffer.from(ca).toString())
    } catch (error) {
      throw new Error('tls.ca holds no PEM certificate', { cause: error })
    }
    this.#tls = grpc.credentials.createSsl(bytes(ca), bytes(key), bytes(cert), { rejectUnauthorized: false })
  }

  _createSecureConnector(...target: ConnectorArguments): grpc.experimental.SecureConnector {
    const connector = this.#tls._createSecureConnector(...target)
    return {
      connect: async (plain) => {
        const result = await connector.connect(plain)
        const problem = this.#problemWith(result.socket as TLSSocket)
        if (problem === undefined) return result
        result.socket.destroy()
        throw new Error(problem)
      },
      waitForReady: () => connector.waitForReady(),
      getCallCredentials: () => connector.getCallCredentials(),
      destroy: () => connector.destroy(),
    }
  }

  #problemWith(socket: TLSSocket): string | undefined {
    // Node checks the name only of a certificate that OpenSSL has accepted.
    const wrongName = checkServerIdentity(socket.servername || '', socket.getPeerCertificate())
    return reasonToRefuse(socket, 'server', this.#authorities) ?? wrongName?.message
  }

  _isSecure(): boolean {
    return true
  }

  _equals(other: grpc.ChannelCredentials): boolean {
    return other === this
  }
}
