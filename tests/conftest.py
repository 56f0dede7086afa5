def pytest_addoption(parser):
    parser.addoption(
        "--every-screen", action="store_true", help="inspect every example on every page"
    )
