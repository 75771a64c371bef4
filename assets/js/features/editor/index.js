/** The editor of drawn points. */
