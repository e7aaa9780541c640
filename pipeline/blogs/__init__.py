"""The listed feeds as blogs, and their stored posts as the analysis and the user see them."""
