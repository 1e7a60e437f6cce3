from firms import firms

__all__ = ["firms"]
