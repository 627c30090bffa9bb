//! Guesses at what the user meant: a name with a similar spelling, or a header that was not included.

/// The candidate nearest in spelling to `name`, if one is near enough to be a slip. The first wins a tie.
pub fn closest<T: AsRef<str>>(name: &str, candidates: impl Iterator<Item = T>) -> Option<T> {
    /// Comparing takes quadratic time, and nobody mistypes a longer name by hand.
    const LONGEST: usize = 64;
    let most_edits = name.len() / 3;
    let is_worth_comparing = |other: &str| name.len() <= LONGEST && other.len().abs_diff(name.len()) <= most_edits;
    let distance = |other: &str| if other.eq_ignore_ascii_case(name) { 0 } else { strsim::osa_distance(name, other) };
    let near = candidates.filter(|other| other.as_ref() != name && is_worth_comparing(other.as_ref()));
    let measured = near.map(|other| (distance(other.as_ref()), other));
    measured.filter(|&(edits, _)| edits <= most_edits).min_by_key(|&(edits, _)| edits).map(|(_, other)| other)
}

/// The header that declares a well-known `name`.
pub fn header_declaring(name: &str) -> Option<&'static str> {
    HEADERS.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|&(header, _)| header)
}

const HEADERS: &[(&str, &str)] = &[
    ("assert.h", "assert static_assert"),
    (
        "ctype.h",
        "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit tolower \
        toupper",
    ),
    ("errno.h", "errno EDOM EINTR EINVAL ENOENT ENOMEM ERANGE"),
    ("float.h", "DBL_EPSILON DBL_MAX DBL_MIN FLT_EPSILON FLT_MAX FLT_MIN"),
    ("inttypes.h", "PRId32 PRId64 PRIu32 PRIu64 PRIx32 PRIx64 strtoimax strtoumax"),
    (
        "limits.h",
        "CHAR_BIT CHAR_MAX CHAR_MIN INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN SHRT_MAX SHRT_MIN \
        UCHAR_MAX UINT_MAX ULLONG_MAX ULONG_MAX USHRT_MAX",
    ),
    (
        "math.h",
        "acos asin atan atan2 cbrt ceil cos cosf cosh exp fabs fabsf floor fmax fmin fmod hypot isinf isnan log \
        log10 log2 pow powf round sin sinf sinh sqrt sqrtf tan tanh trunc HUGE_VAL INFINITY M_PI NAN",
    ),
    ("pthread.h", "pthread_create pthread_join pthread_mutex_lock pthread_mutex_t pthread_mutex_unlock pthread_t"),
    ("setjmp.h", "jmp_buf longjmp setjmp"),
    ("signal.h", "raise sig_atomic_t signal SIGABRT SIGINT SIGSEGV SIGTERM"),
    ("stdalign.h", "alignas alignof"),
    ("stdarg.h", "va_arg va_copy va_end va_list va_start"),
    ("stdbool.h", "bool false true"),
    ("stddef.h", "NULL max_align_t offsetof ptrdiff_t size_t wchar_t"),
    (
        "stdint.h",
        "int8_t int16_t int32_t int64_t intmax_t intptr_t uint8_t uint16_t uint32_t uint64_t uintmax_t uintptr_t \
        INT32_MAX INT32_MIN INT64_MAX INT64_MIN SIZE_MAX UINT8_MAX UINT16_MAX UINT32_MAX UINT64_MAX",
    ),
    (
        "stdio.h",
        "fclose feof ferror fflush fgetc fgets fopen fprintf fputc fputs fread fscanf fseek ftell fwrite getc \
        getchar getline perror printf putc putchar puts remove rename rewind scanf snprintf sprintf sscanf stderr stdin \
        stdout ungetc vfprintf vprintf vsnprintf vsprintf BUFSIZ EOF FILE SEEK_CUR SEEK_END SEEK_SET",
    ),
    (
        "stdlib.h",
        "abort abs aligned_alloc atexit atof atoi atol bsearch calloc exit free getenv labs llabs malloc qsort \
        rand realloc srand strtod strtof strtol strtoll strtoul strtoull system EXIT_FAILURE EXIT_SUCCESS RAND_MAX",
    ),
    (
        "string.h",
        "memchr memcmp memcpy memmove memset strcat strchr strcmp strcpy strcspn strdup strerror strlen strncat \
        strncmp strncpy strpbrk strrchr strspn strstr strtok",
    ),
    ("time.h", "clock clock_t difftime gmtime localtime mktime strftime time time_t CLOCKS_PER_SEC"),
    ("unistd.h", "close fork getpid pipe read sleep ssize_t unlink usleep write"),
    ("wchar.h", "wcscmp wcscpy wcslen wint_t wprintf"),
];
