import { lazy } from '../lazy.ts'
import type { Pass } from '../pass.ts'
import { conditionsHost } from './conditions.ts'
import { eventsHost } from './events.ts'
import { generateMethod } from './generate.ts'
import { capabilitiesOf, credentialsOf, parametersOf, XrInput } from './inputs.ts'
import { loggerOf } from './logger.ts'
import { requestHost, responseHost } from './messages.ts'
import { resolveMethod } from './references.ts'
import { requiredsHost } from './requireds.ts'
import { resourceMethod, resourcesHost } from './resources.ts'
import { schemasHost } from './schemas.ts'

/** The members of `this` that are made once in a pass, on first use. */
export class Members {
  readonly xr: XrInput
  readonly parameters = lazy(() => parametersOf(this.pass))
  readonly resources = lazy(() => resourcesHost(this.pass))
  readonly resource = lazy(() => resourceMethod(this.pass, this.resources))
  readonly requireds = lazy(() => requiredsHost(this.pass))
  readonly schemas = lazy(() => schemasHost(this.pass))
  readonly resolve = lazy(() => resolveMethod(this.pass, false))
  readonly resolveAll = lazy(() => resolveMethod(this.pass, true))
  readonly generate = lazy(() => generateMethod(this.pass))
  readonly credentials = lazy(() => credentialsOf(this.pass))
  readonly capabilities = lazy(() => capabilitiesOf(this.pass))
  readonly conditions = lazy(() => conditionsHost(this.pass))
  readonly events = lazy(() => eventsHost(this.pass))
  readonly connection = lazy(() => this.pass.connection.host())
  readonly logger = lazy(() => loggerOf(this.pass))
  readonly request: () => object = lazy(() => requestHost(this))
  readonly response: () => object = lazy(() => responseHost(this))

  constructor(readonly pass: Pass) {
    this.xr = new XrInput(pass)
  }
}
