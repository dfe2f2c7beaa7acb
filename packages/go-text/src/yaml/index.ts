export { marshalYaml } from './marshal.ts'
export { parseYaml, type YamlNode } from './parse.ts'
export { YamlError } from './source.ts'
export { unmarshalYaml, yamlToJson } from './unmarshal.ts'
