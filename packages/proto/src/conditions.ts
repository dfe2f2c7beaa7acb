/** The condition types that the host keeps for itself. It ignores them in a response. */
export const RESERVED_CONDITION_TYPES: readonly string[] = ['Ready', 'Synced', 'Healthy', 'UpToDate', 'Responsive']
