/** The playground's own widgets. */
