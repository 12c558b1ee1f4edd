// The one function of this Windows DLL that Rust's standard library calls, for wine 8.

#include <windows.h>

// RtlGenRandom.
BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG size);

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T size) {
    return SystemFunction036(buffer, (ULONG)size);
}
