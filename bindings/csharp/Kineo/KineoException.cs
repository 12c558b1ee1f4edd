namespace Kineo;

/// <summary>Why a call failed. Later versions may add kinds.</summary>
public enum ErrorKind
{
    /// <summary>A value is out of range or not finite.</summary>
    InvalidArgument = KN_ERROR_INVALID_ARGUMENT,
    /// <summary>An animator is null, destroyed, from another world, or from one that has been disposed.</summary>
    InvalidHandle = KN_ERROR_INVALID_HANDLE,
    /// <summary>No state, clip, parameter or the like has that name.</summary>
    NotFound = KN_ERROR_NOT_FOUND,
    /// <summary>A parameter or value is of another type.</summary>
    WrongType = KN_ERROR_WRONG_TYPE,
    /// <summary>The call does not apply to its subject as it is now.</summary>
    InvalidState = KN_ERROR_INVALID_STATE,
    /// <summary>A span cannot hold the output.</summary>
    BufferTooSmall = KN_ERROR_BUFFER_TOO_SMALL,
    /// <summary>A file cannot be read.</summary>
    Io = KN_ERROR_IO,
    /// <summary>A file or saved data is damaged, or of another format.</summary>
    InvalidData = KN_ERROR_INVALID_DATA,
    /// <summary>A controller document has mistakes.</summary>
    InvalidDocument = KN_ERROR_INVALID_DOCUMENT,
    /// <summary>The input needs something that this build or version lacks.</summary>
    Unsupported = KN_ERROR_UNSUPPORTED,
    /// <summary>The input is past one of Kineo's limits.</summary>
    LimitExceeded = KN_ERROR_LIMIT_EXCEEDED,
    /// <summary>A fault in Kineo itself. The world in which it happened can only be disposed.</summary>
    Internal = KN_ERROR_INTERNAL,
}

/// <summary>A call failed, and changed nothing. The message is the native library's.</summary>
public sealed class KineoException : Exception
{
    internal KineoException(ErrorKind kind, string message, Exception? cause = null) : base(message, cause) => Kind = kind;

    /// <summary>Why the call failed.</summary>
    public ErrorKind Kind { get; }
}
